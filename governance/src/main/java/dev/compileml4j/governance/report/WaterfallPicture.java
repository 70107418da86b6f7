package dev.compileml4j.governance.report;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.recourse.RecourseFinder;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.TypedRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One decision's waterfall as SVG, with the warnings about how its row was read. */
public record WaterfallPicture(String svg, List<Problem> problems) {
    public static WaterfallPicture of(Artifact artifact, Decision decision) {
        if (!decision.artifactHash().equals(artifact.hash())) {
            throw new IllegalArgumentException(
                    "the decision was made by artifact " + decision.artifactHash() + ", not by " + artifact.hash());
        }
        ArtifactContent content = Artifacts.content(artifact);
        return withoutValues(content, decision, WaterfallMarks.ofPolicy(content));
    }

    /** A record's decision, and its recourse. */
    public static WaterfallPicture of(RecourseFinder recourse, Row record) {
        ArtifactContent content = Artifacts.content(recourse.decider().artifact());
        return withoutValues(
                content,
                recourse.decider().decide(record),
                WaterfallMarks.ofRecourse(content, recourse, recourse.find(record)));
    }

    private static WaterfallPicture withoutValues(ArtifactContent content, Decision decision, WaterfallMarks marks) {
        Applicant applicant = new Applicant(
                0, decision, Collections.nCopies(content.features().count(), ""));
        return new WaterfallPicture(
                applicant.waterfall(content, "Decision", marks).toString(), List.of());
    }

    /**
     * One row that the user typed.
     *
     * @throws TableException if the values do not fit the artifact
     */
    public static WaterfallPicture ofValues(Artifact artifact, TypedRow values, Optional<RecourseFinder> recourse) {
        if (values.form() == TypedRow.Form.FEATURES && recourse.isPresent()) {
            throw RecourseFinder.needsRecords();
        }
        List<String> found = new ArrayList<>();
        ScanSummary summary = values.score(
                Decider.of(artifact),
                ScanDepth.EXPLAIN,
                block -> found.add(draw(artifact, block, 0, "Decision", recourse)));
        return new WaterfallPicture(found.get(0), summary.notes());
    }

    public static WaterfallPicture ofRow(
            Artifact artifact, TableSource table, long row, Optional<RecourseFinder> recourse) {
        List<String> found = new ArrayList<>();
        try (ScoredTable scored = recourse.map(finder -> finder.open(table))
                .orElseGet(() -> ScoredTable.open(Decider.of(artifact), table, 1))) {
            ScanSummary summary = scored.forEach(ScanDepth.EXPLAIN, block -> {
                for (int candidate = 0; candidate < block.size(); candidate++) {
                    if (block.index(candidate) == row) {
                        found.add(draw(artifact, block, candidate, "Row " + row, recourse));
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
            return new WaterfallPicture(found.get(0), summary.notes());
        }
    }

    private static String draw(
            Artifact artifact, ScoredBlock block, int row, String title, Optional<RecourseFinder> recourse) {
        ArtifactContent content = Artifacts.content(artifact);
        WaterfallMarks marks = recourse.map(
                        finder -> WaterfallMarks.ofRecourse(content, finder, finder.find(block, row)))
                .orElseGet(() -> WaterfallMarks.ofPolicy(content));
        return Applicant.of(block, row, new FeatureWords(content.features()))
                .waterfall(content, title, marks)
                .toString();
    }
}
