package dev.compileml4j.export.sql;

import dev.compileml4j.export.ExportException;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Puts the steps together, and sets their result beside the source columns. */
record Query(Artifact artifact, Syntax syntax, Source source, OptionalInt topK) {
    /** A step has two columns a feature, of PostgreSQL's 1,664. This also keeps a reason's key inside 64 bits. */
    private static final int MAX_EXPLAINED_FEATURES = 700;
    /** Each rank is a step, of MariaDB's 64. */
    private static final int MAX_RANKS = 40;

    private static final String HASH = "artifact_hash";
    private static final List<String> SCORE_COLUMNS =
            List.of("band", "band_idx", "latent_int", "latent_micro", "pd", "pd_ppm", "raw_micro");

    String text() {
        ArtifactContent content = ArtifactContent.of(artifact);
        List<SourceColumn> columns = source.columns(syntax, content.features().inputs());
        String table = source.table(syntax) + " AS " + Syntax.SOURCE;
        Stages stages = new Stages(syntax, table);
        InputStages inputs = new InputStages(syntax, content.features(), columns);
        ModelSql model = new ModelSql(syntax, ModelTables.of(content));
        List<String> outputs = new ArrayList<>(SCORE_COLUMNS);

        inputs.addTo(stages);
        model.addBinsTo(stages);
        if (topK.isPresent()) {
            ReasonStages reasons = new ReasonStages(syntax, model, content, topK.getAsInt());
            requireExplainable(content, model, reasons);
            reasons.addTo(stages);
            outputs.addAll(reasons.columnNames());
        } else {
            stages.select(
                    "score",
                    "The raw score: base, main effects, then interactions and any deeper trees (section 4).",
                    List.of(model.rawMicro() + " AS raw_micro"));
            stages.carry("raw_micro");
        }
        new GradeStages(syntax, content).addTo(stages);

        Map<String, String> results = new LinkedHashMap<>();
        outputs.forEach(output -> results.put(output, stages.last() + "." + output));
        UnusualSql unusual = new UnusualSql(syntax, content.features());
        results.putAll(unusual.count(stages.last()));
        results.put(HASH, syntax.string(artifact.hash()));
        results.putAll(unusual.lists(stages.last()));

        String text = header() + stages.text() + result(table, stages.last(), inputs, results);
        Names.requireDistinctColumns(
                syntax, columns.stream().map(SourceColumn::name).toList(), results.keySet());
        Names.requireWritable(text);
        return text;
    }

    private static void requireExplainable(ArtifactContent content, ModelSql model, ReasonStages reasons) {
        if (!content.model().exactAttribution()) {
            throw new ExportException(
                    SqlRefusal.EXPLAIN_NOT_EXACT,
                    "the artifact has trees of depth " + content.model().depth()
                            + ", and reasons are exact only up to depth 2. Export without reasons, or compile at depth 2");
        }
        if (model.testedFeatures().size() > MAX_EXPLAINED_FEATURES || reasons.ranks() > MAX_RANKS) {
            throw new ExportException(
                    SqlRefusal.SQL_TOO_LARGE,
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

    private String result(String table, String decisions, InputStages inputs, Map<String, String> results) {
        List<String> columns = new ArrayList<>();
        columns.add(syntax.joinsBack() ? Syntax.SOURCE + ".*" : syntax.unpack(InputStages.SOURCE_ROW));
        results.forEach((name, value) -> columns.add(value + " AS " + name));
        String select = "SELECT\n" + Sql.indent(String.join(",\n", columns)) + "\nFROM ";
        if (!syntax.joinsBack()) {
            return select + decisions + "\n";
        }
        return Sql.comment("Rows with the same inputs were decided once. Each row finds its decision by those inputs.")
                + select + table + "\nLEFT JOIN " + syntax.joined(decisions, InputStages.SOURCE_ROW) + " ON "
                + decisions + "." + InputStages.SOURCE_ROW
                + " = " + inputs.sourceRow() + "\n";
    }
}
