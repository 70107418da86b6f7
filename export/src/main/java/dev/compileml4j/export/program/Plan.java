package dev.compileml4j.export.program;

import dev.compileml4j.export.ExportException;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** All that a generated program knows of its artifact, derived once for every language. */
final class Plan {
    private final Artifact artifact;
    private final ArtifactContent content;
    private final OptionalInt topK;
    private final long baseMicro;
    private final List<Table> tables;

    /** With {@code topK} the program explains, giving up to that many reasons on each side. */
    Plan(Artifact artifact, OptionalInt topK) {
        this.artifact = artifact;
        this.content = ArtifactContent.of(artifact);
        this.topK = topK;
        if (content.features().count() == 0) {
            throw new ExportException(ProgramRefusal.NO_FEATURES, "the artifact has no features, so there is no record to score");
        }
        if (topK.isPresent() && !artifact.exactAttribution()) {
            throw new ExportException(
                    ProgramRefusal.EXPLAIN_NOT_EXACT,
                    "the artifact has trees of depth " + content.model().depth()
                            + ", and reasons add up exactly only to depth 2."
                            + " Leave out --explain, or compile with --depth 2");
        }
        ModelTables model = ModelTables.of(content);
        ScoreTables score = new ScoreTables(content, model);
        this.baseMicro = model.baseMicro();
        this.tables = new ArrayList<>(InputTables.of(content.features()));
        tables.addAll(List.of(score.features(), score.bins(), score.pairs(), score.roots(), score.nodes()));
        tables.addAll(List.of(score.bands(), score.calibration()));
        if (topK.isPresent()) {
            tables.add(score.reasons());
        }
    }

    Artifact artifact() {
        return artifact;
    }

    ArtifactContent content() {
        return content;
    }

    boolean explains() {
        return topK.isPresent();
    }

    /** The most reasons on one side. */
    int ranks() {
        return Math.min(topK.orElse(0), content.features().count());
    }

    /** Only those with rows: neither C nor COBOL has an empty array. */
    List<Table> tables() {
        return tables.stream().filter(table -> table.size() > 0).toList();
    }

    /** The text in one column of one table; none where the plan has no such table. */
    List<String> texts(String table, String column) {
        return tables.stream()
                .filter(found -> found.name().equals(table))
                .flatMap(found -> found.rows().stream()
                        .map(row -> ((Cell.Text) row.cells().get(found.columns().indexOf(column))).value()))
                .toList();
    }

    /** Has the constants and, for each table, a flag that it has rows and their count. */
    Template template() {
        Template template = new Template()
                .with("hash", artifact.hash())
                .with("base_micro", baseMicro)
                .with("micro_scale", content.model().microScale())
                .with("ratio", content.ratio())
                .with("ranks", ranks())
                .with("rank_room", Math.max(ranks(), 1))
                .when("explain", explains())
                .when("reject", content.features().missingPolicy() == MissingPolicy.REJECT);
        tables.forEach(
                table -> template.when(table.name(), table.size() > 0).with(table.name() + "_count", table.size()));
        return template;
    }
}
