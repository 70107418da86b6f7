package dev.compileml4j.export.sql;

import dev.compileml4j.export.ExportException;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Puts the steps together, and sets their result beside the source columns. */
record Query(Artifact artifact, Syntax syntax, String table, OptionalInt topK) {
    /** A step has two columns a feature, of PostgreSQL's 1,664. This also keeps a reason's key inside 64 bits. */
    private static final int MAX_EXPLAINED_FEATURES = 700;
    /** Each rank is a step, of MariaDB's 64. */
    private static final int MAX_RANKS = 40;

    private static final String HASH = "artifact_hash";
    private static final List<String> SCORE_COLUMNS =
            List.of("band", "band_idx", "latent_int", "latent_micro", "pd", "pd_ppm", "raw_micro");

    String text() {
        ArtifactContent content = ArtifactContent.of(artifact);
        if (artifact.inputNames().isEmpty()) {
            throw new ExportException(SqlRefusal.SQL_NO_INPUTS, "the artifact has no features, so there is nothing to query");
        }
        String source = Names.table(syntax, table) + " AS " + Syntax.SOURCE;
        Stages stages = new Stages(syntax, source);
        InputStages inputs = new InputStages(syntax, content.features());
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
        if (inputs.hasCategories()) {
            outputs.add(InputStages.UNSEEN);
        }

        String text = header() + stages.text() + result(source, stages.last(), inputs, outputs);
        outputs.add(HASH);
        Names.requireDistinctColumns(syntax, artifact.inputNames(), outputs);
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

    private String result(String source, String decisions, InputStages inputs, List<String> outputs) {
        List<String> columns = new ArrayList<>();
        columns.add(syntax.joinsBack() ? Syntax.SOURCE + ".*" : syntax.unpack(InputStages.SOURCE_ROW));
        outputs.forEach(output -> columns.add(decisions + "." + output));
        columns.add(syntax.string(artifact.hash()) + " AS " + HASH);
        String select = "SELECT\n" + Sql.indent(String.join(",\n", columns)) + "\nFROM ";
        if (!syntax.joinsBack()) {
            return select + decisions + "\n";
        }
        return Sql.comment("Rows with the same inputs were decided once. Each row finds its decision by those inputs.")
                + select + source + "\nLEFT JOIN " + decisions + " ON " + decisions + "." + InputStages.SOURCE_ROW
                + " = " + inputs.sourceRow() + "\n";
    }
}
