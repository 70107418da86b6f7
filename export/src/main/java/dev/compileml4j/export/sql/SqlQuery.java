package dev.compileml4j.export.sql;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.export.problems.ExportRefusal;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import dev.compileml4j.scoring.output.DecisionColumns.Medium;
import dev.compileml4j.scoring.output.Detail;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Puts the steps together, and sets their result beside the source columns.
 *
 * @param topK empty for no reasons
 */
public record SqlQuery(Artifact artifact, SqlSyntax syntax, QueriedTable source, OptionalInt topK) {
    /** A step has two columns a feature, of PostgreSQL's 1,664. This also keeps a reason's key inside 64 bits. */
    private static final int MAX_EXPLAINED_FEATURES = 700;
    /** Each rank is a step, of MariaDB's 64. */
    private static final int MAX_RANKS = 40;

    DecisionColumns outputs() {
        return DecisionColumns.of(
                artifact, Medium.SQL, topK.isPresent() ? Detail.REASONS : Detail.SCORE, topK.orElse(0));
    }

    public String text() {
        ArtifactContent content = Artifacts.content(artifact);
        List<SourceColumn> columns = source.columns(syntax, content.features().inputs());
        String table = source.table(syntax) + " AS " + SqlSyntax.SOURCE;
        WithClause steps = new WithClause(syntax, table);
        DecisionColumns outputs = outputs();
        UnusualSql unusual = new UnusualSql(syntax, content.features(), outputs);
        InputSteps inputs = new InputSteps(syntax, content.features(), columns, unusual);
        ModelSql model = new ModelSql(syntax, ModelTables.of(content));

        inputs.addTo(steps);
        model.addBinsTo(steps);
        if (topK.isPresent()) {
            ReasonSteps reasons = new ReasonSteps(syntax, model, content, topK.getAsInt());
            requireExplainable(content, model, reasons);
            reasons.addTo(steps, outputs);
        } else {
            steps.select(
                    "score",
                    "The raw score: base, main effects, then interactions and any deeper trees (section 4).",
                    List.of(model.rawMicro() + " AS raw_micro"));
            steps.carry("raw_micro");
        }
        new GradeSteps(syntax, content).addTo(steps);

        Map<String, String> results = new LinkedHashMap<>();
        for (Column output : outputs.list()) {
            results.put(
                    output.name(),
                    switch (output.field()) {
                        case ARTIFACT_HASH -> syntax.string(artifact.hash());
                        case UNSEEN_COUNT -> unusual.unseenCount(steps.last());
                        case MISSING, UNSEEN, OUT_OF_RANGE -> unusual.list(steps.last(), output.field());
                        default -> steps.last() + "." + output.name();
                    });
        }

        String text = header() + steps.text() + result(table, steps.last(), inputs, results);
        NameChecks.requireDistinctColumns(
                syntax, columns.stream().map(SourceColumn::name).toList(), results.keySet());
        NameChecks.requireWritable(text);
        return text;
    }

    private static void requireExplainable(ArtifactContent content, ModelSql model, ReasonSteps reasons) {
        if (!content.model().exactAttribution()) {
            throw new ExportRefusal(
                    ExportCode.EXPLAIN_NOT_EXACT,
                    "the artifact has trees of depth " + content.model().depth()
                            + ", and reasons are exact only up to depth 2. Export without reasons, or compile at depth 2");
        }
        if (model.testedFeatures().size() > MAX_EXPLAINED_FEATURES || reasons.ranks() > MAX_RANKS) {
            throw new ExportRefusal(
                    ExportCode.SQL_TOO_LARGE,
                    "a query can give " + MAX_RANKS + " reasons a side among " + MAX_EXPLAINED_FEATURES
                            + " features, not " + reasons.ranks() + " among "
                            + model.testedFeatures().size() + ". Ask for fewer reasons, or for none");
        }
    }

    private String header() {
        return Sql.comment("Decisions of the artifact " + artifact.hash())
                + Sql.comment("Written by compileml4j for " + syntax.engine() + ". For another engine, export again"
                        + " with its dialect.")
                + Sql.comment(
                        "Thresholds include the input precision. Sections are those of the artifact specification.");
    }

    private String result(String table, String decisions, InputSteps inputs, Map<String, String> results) {
        List<String> columns = new ArrayList<>();
        columns.add(syntax.joinsBack() ? SqlSyntax.SOURCE + ".*" : syntax.unpack(InputSteps.SOURCE_ROW));
        results.forEach((name, value) -> columns.add(value + " AS " + name));
        String select = "SELECT\n" + Sql.indent(String.join(",\n", columns)) + "\nFROM ";
        if (!syntax.joinsBack()) {
            return select + decisions + "\n";
        }
        return Sql.comment("Rows with the same inputs were decided once. Each row finds its decision by those inputs.")
                + select + table + "\nLEFT JOIN " + syntax.joined(decisions, InputSteps.SOURCE_ROW) + " ON "
                + decisions + "." + InputSteps.SOURCE_ROW
                + " = " + inputs.sourceRow() + "\n";
    }
}
