package dev.compileml4j.governance.report;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Waterfall;
import dev.compileml4j.governance.report.markup.Figures;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Tally;
import dev.compileml4j.scoring.scan.TypedRow;
import dev.compileml4j.scoring.scan.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds the decision for a {@link Waterfall}, and draws it. */
public final class WaterfallPicture implements Waterfall {
    private final String svg;
    private final List<String> warnings;

    private WaterfallPicture(Artifact artifact, Applicant applicant, String title, List<String> warnings) {
        this.svg = applicant.waterfall(ArtifactContent.of(artifact), title).toString();
        this.warnings = List.copyOf(warnings);
    }

    public static WaterfallPicture of(Artifact artifact, Decision decision) {
        if (!decision.artifactHash().equals(artifact.hash())) {
            throw new IllegalArgumentException(
                    "the decision was made by artifact " + decision.artifactHash() + ", not by " + artifact.hash());
        }
        List<String> values = Collections.nCopies(artifact.featureNames().size(), "");
        return new WaterfallPicture(artifact, new Applicant(0, decision, values), "Decision", List.of());
    }

    /**
     * One row that the user typed.
     *
     * @throws TableException if the values do not fit the artifact
     */
    public static WaterfallPicture ofValues(Artifact artifact, TypedRow values) {
        List<Applicant> found = new ArrayList<>();
        Tally tally = values.score(Decider.of(artifact), Work.EXPLAIN, block -> found.add(read(artifact, block, 0)));
        return new WaterfallPicture(artifact, found.get(0), "Decision", tally.notes().stream().map(Object::toString).toList());
    }

    public static WaterfallPicture ofRow(Artifact artifact, TableSource table, long row) {
        List<Applicant> found = new ArrayList<>();
        try (ScoredTable scored = ScoredTable.open(Decider.of(artifact), table, 1)) {
            Tally tally = scored.forEach(Work.EXPLAIN, block -> {
                for (int candidate = 0; candidate < block.size(); candidate++) {
                    if (block.index(candidate) == row) {
                        found.add(read(artifact, block, candidate));
                    }
                }
            });
            if (found.isEmpty()) {
                throw new TableException(table + ": has " + Figures.count(tally.rows(), "row") + ", and so no row "
                        + row + ". Rows count from 0, without the header");
            }
            return new WaterfallPicture(artifact, found.get(0), "Row " + row, tally.notes().stream().map(Object::toString).toList());
        }
    }

    private static Applicant read(Artifact artifact, ScoredBlock block, int row) {
        return Applicant.of(
                block, row, new FeatureWords(ArtifactContent.of(artifact).features()));
    }

    @Override
    public String toSvg() {
        return svg;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }
}
