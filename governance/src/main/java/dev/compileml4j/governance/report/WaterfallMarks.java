package dev.compileml4j.governance.report;

import dev.compileml4j.governance.recourse.Finding;
import dev.compileml4j.governance.recourse.FindingWords;
import dev.compileml4j.governance.recourse.RecourseFinder;
import dev.compileml4j.governance.report.chart.WaterfallChart.Cutoff;
import dev.compileml4j.governance.report.chart.WaterfallChart.Sequel;
import dev.compileml4j.governance.report.chart.WaterfallChart.Step;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a waterfall shows beside its sum: the cutoffs, and the change that would cross one. In points, if there are any. */
record WaterfallMarks(List<Cutoff> cutoffs, Optional<Sequel> sequel) {
    static WaterfallMarks ofPolicy(ArtifactContent content) {
        List<Cutoff> cutoffs = new ArrayList<>();
        content.policy().ifPresent(policy -> {
            cutoffs.add(cutoff(content, policy.referFrom(), "approve " + saferThan(content, policy.referFrom())));
            if (policy.cutoff() != policy.referFrom()) {
                cutoffs.add(cutoff(content, policy.cutoff(), "decline " + notSaferThan(content, policy.cutoff())));
            }
        });
        return new WaterfallMarks(cutoffs, Optional.empty());
    }

    /** Each step is what its change adds to those above it, by the runtime's own scores. */
    static WaterfallMarks ofRecourse(ArtifactContent content, RecourseFinder finder, Finding finding) {
        FindingWords words = new FindingWords(finder);
        List<Step> steps = new ArrayList<>();
        Score score = finding.before();
        for (Finding.ChangedValue change : finding.changes()) {
            steps.add(new Step(words.change(change), "", shown(change.reached()) - shown(score), true));
            score = change.reached();
        }
        String level = "With the change: band " + score.band()
                + score.action().map(action -> ", " + action.spelling()).orElse("");
        long cutoff = finder.target().cutoff();
        return new WaterfallMarks(
                List.of(cutoff(content, cutoff, "target: " + saferThan(content, cutoff))),
                Optional.of(new Sequel(words.verdict(finding), steps, level)));
    }

    private static long shown(Score score) {
        return score.points().orElse(score.latentInt());
    }

    private static Cutoff cutoff(ArtifactContent content, long latentInt, String label) {
        return new Cutoff(
                content.points().map(points -> points.of(latentInt) + 0.5).orElse(latentInt - 0.5), label);
    }

    private static String saferThan(ArtifactContent content, long latentInt) {
        return content.points()
                .map(points -> Numerals.whole(points.of(latentInt - 1)) + " or more")
                .orElse("under " + Numerals.whole(latentInt));
    }

    private static String notSaferThan(ArtifactContent content, long latentInt) {
        return content.points()
                .map(points -> "under " + Numerals.whole(points.of(latentInt - 1)))
                .orElse("from " + Numerals.whole(latentInt));
    }
}
