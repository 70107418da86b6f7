package dev.compileml4j.governance.report;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.TypedRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One decision's waterfall as SVG, with the warnings about how its row was read. */
public record WaterfallPicture(String svg, List<Problem> problems) {
    private WaterfallPicture(Artifact artifact, Applicant applicant, String title, List<Problem> problems) {
        this(applicant.waterfall(Artifacts.content(artifact), title).toString(), problems);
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
        ScanSummary summary =
                values.score(Decider.of(artifact), ScanDepth.EXPLAIN, block -> found.add(read(artifact, block, 0)));
        return new WaterfallPicture(artifact, found.get(0), "Decision", summary.notes());
    }

    public static WaterfallPicture ofRow(Artifact artifact, TableSource table, long row) {
        List<Applicant> found = new ArrayList<>();
        try (ScoredTable scored = ScoredTable.open(Decider.of(artifact), table, 1)) {
            ScanSummary summary = scored.forEach(ScanDepth.EXPLAIN, block -> {
                for (int candidate = 0; candidate < block.size(); candidate++) {
                    if (block.index(candidate) == row) {
                        found.add(read(artifact, block, candidate));
                    }
                }
            });
            if (found.isEmpty()) {
                long rows = summary.rows() + summary.rejected();
                Problem absence = row >= 0 && row < rows
                        ? Problem.of(
                                EvidenceCode.ROW_SET_ASIDE,
                                "row " + row + " is among the rejected ones, so it has no decision")
                        : Problem.of(
                                EvidenceCode.NO_SUCH_ROW,
                                "has " + Numerals.count(rows, "row") + ", and so no row " + row
                                        + ". Rows count from 0, without the header");
                throw new TableException(absence.inFile(table.toString()));
            }
            // The picture gives an applicant a score, so it must refuse whatever scoring the table would.
            summary.requireSoundFeed();
            return new WaterfallPicture(artifact, found.get(0), "Row " + row, summary.notes());
        }
    }

    private static Applicant read(Artifact artifact, ScoredBlock block, int row) {
        return Applicant.of(
                block, row, new FeatureWords(Artifacts.content(artifact).features()));
    }
}
