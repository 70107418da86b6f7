package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.NoticeReason;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;

/**
 * A safe, a doubtful and a risky row of the table. It keeps the first row in each slice of the score range, so that one
 * pass yields a row near any percentile.
 */
final class ExampleRows {
    private static final int SLICES = 200;
    private static final List<Integer> PERCENTILES = List.of(10, 75, 97);

    private final ArtifactContent content;
    private final FeatureWords words;
    private final double[] weights = new double[SLICES + 1];
    private final Map<Integer, Applicant> first = new HashMap<>();

    ExampleRows(ArtifactContent content, FeatureWords words) {
        this.content = content;
        this.words = words;
    }

    /** The weight is above 0. */
    void add(ScoredBlock block, int row, double weight) {
        int slice =
                (int) (block.batch().latentMicro(row) / (double) content.model().microScale() * SLICES);
        if (weights[slice] == 0) {
            first.put(slice, Applicant.of(block, row, words));
        }
        weights[slice] += weight;
    }

    /** A waterfall for each of the rows. The lead ends with the sentence on weighting. */
    Section section(String weighting) {
        Section section = new Section("decisions", "Decisions")
                .lead("Rows of the table, counted from 0, from low risk to high. Each starts from the baseline"
                        + " applicant’s score, and its points add up to its own." + weighting);
        Set<Long> shown = new LinkedHashSet<>();
        for (int percentile : PERCENTILES) {
            Applicant applicant = near(percentile);
            if (shown.add(applicant.row())) {
                String title = "Row " + applicant.row() + ", near the " + percentile + "th percentile";
                Tag card = Tag.div("card").add(applicant.waterfall(content, title));
                Decision decision = applicant.decision();
                decision.score().action().ifPresent(action -> card.add(outcome(action, decision.notice())));
                section.add(card);
            }
        }
        return section;
    }

    private static Tag outcome(Action action, List<NoticeReason> notice) {
        String verdict = switch (action) {
            case APPROVE -> "Approved";
            case REFER -> "Referred";
            case DECLINE -> "Declined";
        };
        Tag outcome = Tag.div("outcome")
                .add(Tag.of("b", verdict))
                .text(" by the policy" + (notice.isEmpty() ? "." : ", with this notice:"));
        if (notice.isEmpty()) {
            return outcome;
        }
        HtmlTable reasons = new HtmlTable("<Code", "<Sentence", "Points short of the reference");
        notice.forEach(reason -> reasons.row(reason.code(), reason.message(), Numerals.whole(reason.impactInt())));
        return outcome.add(reasons.toTag());
    }

    private Applicant near(int percentile) {
        double rank = DoubleStream.of(weights).sum() * (percentile / 100.0);
        int slice = 0;
        for (double upTo = weights[0]; upTo <= rank; upTo += weights[slice]) {
            slice++;
        }
        return Objects.requireNonNull(first.get(slice));
    }
}
