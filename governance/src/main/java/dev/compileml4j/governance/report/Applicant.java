package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.report.chart.WaterfallChart;
import dev.compileml4j.governance.report.chart.WaterfallChart.Step;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.runtime.Contribution;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonEntry;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A decided row, and the waterfall that explains it.
 *
 * @param row the position in its table, from 0
 * @param values one for each feature, in the user's terms
 */
record Applicant(long row, Decision decision, List<String> values) {
    private static final int FEATURES_SHOWN = 10;

    static Applicant of(ScoredBlock block, int row, FeatureWords words) {
        return new Applicant(block.index(row), block.batch().toDecision(row), words.values(block, row));
    }

    Tag waterfall(ArtifactContent content, String title) {
        return waterfall(content, title, WaterfallMarks.ofPolicy(content));
    }

    Tag waterfall(ArtifactContent content, String title, WaterfallMarks marks) {
        Score score = decision.score();
        String verdict = (content.points().isPresent() ? "Points " : "Score ")
                + Numerals.whole(score.points().orElse(score.latentInt())) + " · PD " + Numerals.percent(score.pd(), 2)
                + " · band " + score.band();
        return WaterfallChart.draw(
                title + score.action().map(action -> ": " + action.spelling()).orElse(""),
                verdict,
                sum(content),
                marks.cutoffs(),
                marks.sequel(),
                List.of(identity(), "Artifact " + decision.artifactHash()));
    }

    /** The runtime's impacts add up to the move from the baseline; the corrections carry that on to the score. */
    private WaterfallChart.Sum sum(ArtifactContent content) {
        long ratio = content.ratio();
        long baseline = Rounding.divRha(decision.baselineMicro(), ratio);
        long unclamped = Rounding.divRha(decision.score().rawMicro(), ratio);
        long residual = Rounding.divRha(decision.residualHalfMicro(), 2 * ratio);
        long impacts = decision.contributions().stream()
                .mapToLong(Contribution::impactInt)
                .sum();
        long score = decision.score().latentInt();
        String range = content.points()
                .map(points -> Numerals.whole(points.of(content.scale())) + " to " + Numerals.whole(points.of(0)))
                .orElse("0 to " + Numerals.whole(content.scale()));
        List<Step> steps = featureSteps(content);
        correct(steps, "Unattributed: trees deeper than 2", residual);
        correct(steps, "Rounding to whole points", unclamped - baseline - impacts - residual);
        correct(steps, "Held within " + range, score - unclamped);
        WaterfallChart.Sum sum = new WaterfallChart.Sum(baseline, steps, score, false);
        return content.points().map(sum::in).orElse(sum);
    }

    private List<Step> featureSteps(ArtifactContent content) {
        List<Contribution> strongest = decision.contributions().stream()
                .filter(contribution -> contribution.impactInt() != 0)
                .sorted(Comparator.comparingLong(contribution -> -Math.abs(contribution.impactHalfMicro())))
                .toList();
        int shown = strongest.size() <= FEATURES_SHOWN + 1 ? strongest.size() : FEATURES_SHOWN;
        List<Step> steps = new ArrayList<>();
        strongest.subList(0, shown).stream()
                .sorted(Comparator.comparingLong(contribution -> -contribution.impactInt()))
                .forEach(contribution -> steps.add(step(content, contribution)));
        List<Contribution> rest = strongest.subList(shown, strongest.size());
        if (!rest.isEmpty()) {
            long points = rest.stream().mapToLong(Contribution::impactInt).sum();
            steps.add(new Step(Numerals.count(rest.size(), "other feature"), "", points, true));
        }
        return steps;
    }

    private Step step(ArtifactContent content, Contribution contribution) {
        boolean suppressed = content.reasons()
                .getOrDefault(contribution.feature(), ReasonEntry.ABSENT)
                .suppress();
        String label = (suppressed ? "(suppressed) " : "") + content.features().label(contribution.index());
        return new Step(label, values.get(contribution.index()), contribution.impactInt(), true);
    }

    private static void correct(List<Step> steps, String label, long points) {
        if (points != 0) {
            steps.add(new Step(label, "", points, false));
        }
    }

    /** The exact sum behind the picture, for a reader to check by hand. */
    private String identity() {
        long contributions = decision.contributions().stream()
                .mapToLong(Contribution::impactHalfMicro)
                .sum();
        return "Before rounding, in half-micro units: 2 × (raw_micro "
                + Numerals.whole(decision.score().rawMicro())
                + " − baseline " + Numerals.whole(decision.baselineMicro()) + ") = contributions "
                + Numerals.whole(contributions) + " + residual " + Numerals.whole(decision.residualHalfMicro());
    }
}
