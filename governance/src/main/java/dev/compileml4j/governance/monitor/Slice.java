package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.measure.ScoreGap;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The current rows of one period, one segment or both, against the reference. With neither, it is all of them.
 *
 * @param reference the figures of what they are compared with
 * @param likeWithLike false for a segment that is compared with the whole reference, from which it may always have differed
 * @param bands the PSI over the artifact's own bands
 * @param scoreShift their mean raw score less the reference's; empty if that is not known, and without features if its split is not
 * @param features in scoring order; an empty list if either side's values are not known
 */
public record Slice(
        Optional<String> period,
        Optional<String> segment,
        Population figures,
        Population reference,
        boolean likeWithLike,
        Stability bands,
        Optional<ScoreGap> scoreShift,
        List<FeatureShift> features) {
    private static final int DRIVERS = 5;

    /** The label is the feature's display name, or else its name. */
    public record FeatureShift(String name, String label, Stability stability) {}

    /** Whether it is a period, and not the rows that lack one. */
    public boolean isDated() {
        return period.filter(name -> !name.equals(SliceGrid.NO_PERIOD)).isPresent();
    }

    /** The features that moved the score most, from the largest part in either direction. */
    public List<ScoreGap.Part> drivers() {
        return scoreShift.stream()
                .flatMap(gap -> gap.features().stream())
                .filter(part -> part.amount().microNumerator().signum() != 0)
                .limit(DRIVERS)
                .toList();
    }

    /** From the highest PSI. */
    public List<FeatureShift> leastStableFirst() {
        return features.stream()
                .sorted(Comparator.comparingDouble(
                        feature -> -feature.stability().psi()))
                .toList();
    }
}
