package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Every kind of value that one part's column can hold, with the sentence that it picks and what it can contribute. A
 * payload has no values, but its contributions rule most of these out.
 */
final class PartCases {
    /** A sentence that the part may have picked, or {@link NoticePart#SILENT}, and the size that the part then has. */
    record Possibility(int sentence, Extent size) {}

    /** @param contributions one for each of the column's features */
    private record Case(int sentence, List<Extent> contributions) {}

    private static final int NO_FLAG = -1;

    private final NoticePart part;
    private final List<Integer> features;
    private final Set<Case> cases = new LinkedHashSet<>();

    PartCases(NoticePart part, Features all, ContributionLimits limits) {
        this.part = part;
        Input input = part.input();
        features = input.features();
        double baseline = all.baseline().get(input.feature());
        double[] cuts = part.cuts().stream().mapToDouble(Double::doubleValue).toArray();
        // A number's ranges and bins each end at a cut, so the cuts and infinity stand for all numbers.
        DoubleStream values = input instanceof Input.Category category
                ? DoubleStream.concat(IntStream.range(0, category.codes()).asDoubleStream(), DoubleStream.of(baseline))
                : Stream.of(cuts, limits.cuts(input.feature()), new double[] {Double.POSITIVE_INFINITY})
                        .flatMapToDouble(Arrays::stream);
        values.forEach(value -> add(part.ranges().get(Thresholds.binOf(cuts, value)), value, NO_FLAG, limits));
        for (int code = 0; code < part.special().size(); code++) {
            OptionalInt flag = input.specialValues().get(code).flag();
            if (flag.isPresent()) {
                add(part.special().get(code), baseline, flag.getAsInt(), limits);
            }
        }
        if (!all.requires(input) || input.missingFlag().isPresent()) {
            add(part.missing(), baseline, input.missingFlag().orElse(NO_FLAG), limits);
        }
    }

    private void add(int sentence, double value, int setFlag, ContributionLimits limits) {
        int own = part.input().feature();
        cases.add(new Case(
                sentence,
                features.stream()
                        .map(feature -> limits.at(feature, feature == own ? value : feature == setFlag ? 1 : 0))
                        .toList()));
    }

    NoticePart part() {
        return part;
    }

    /** Those that agree with what is known of each feature's contribution. */
    List<Possibility> given(Extent[] known) {
        return cases.stream().flatMap(each -> possibility(each, known).stream()).toList();
    }

    private Optional<Possibility> possibility(Case each, Extent[] known) {
        Extent size = Extent.exactly(-part.referenceHalfMicro());
        for (int at = 0; at < features.size(); at++) {
            Extent contribution = each.contributions().get(at).and(known[features.get(at)]);
            if (contribution.isEmpty()) {
                return Optional.empty();
            }
            size = part.features().contains(features.get(at)) ? size.plus(contribution) : size;
        }
        return Optional.of(new Possibility(each.sentence(), size));
    }
}
