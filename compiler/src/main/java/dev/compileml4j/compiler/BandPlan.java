package dev.compileml4j.compiler;

import dev.compileml4j.compiler.bands.BandSearch;
import dev.compileml4j.compiler.bands.Banding;
import dev.compileml4j.compiler.bands.MasterScale;
import dev.compileml4j.compiler.bands.ScoreHistogram;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Calibration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The bands that the options ask for: the user's own, or those that a method finds. */
final class BandPlan {
    private static final int DEFAULT_BANDS = 10;

    private final CompileOptions options;
    private final int requested;

    BandPlan(CompileOptions options, int requested) {
        this.options = options;
        this.requested = requested;
    }

    static int requested(CompileOptions options) {
        if (isExplicit(options)) {
            return ownEdges(options).size() + ownPds(options).size() + 1;
        }
        return options.bands.orElse(options.bandLabels.isEmpty() ? DEFAULT_BANDS : options.bandLabels.size());
    }

    int requested() {
        return requested;
    }

    String methodName() {
        return isExplicit(options) ? "explicit" : method().name().toLowerCase(Locale.ROOT);
    }

    Banding cut(ScoreHistogram population, ScoreHistogram evidence, Calibration calibration) {
        if (!isExplicit(options)) {
            BandSearch search = new BandSearch(requested, options.minBandShare, population, evidence);
            return switch (method()) {
                case QUANTILE -> search.quantile();
                case MONOTONE -> search.monotone();
                case SEMANTIC -> search.semantic();
                case GOVERNANCE -> search.governance();
            };
        }
        List<Integer> cuts = options.bandPds.isEmpty()
                ? ownEdges(options)
                : MasterScale.cuts(ownPds(options), calibration, LatentMap.SCALE, LatentMap.MICRO_SCALE);
        return new Banding(cuts, Optional.empty());
    }

    /** With fewer bands than labels, the first labels are used. */
    Bands ladder(List<Integer> cuts) {
        List<Long> edges = new ArrayList<>();
        edges.add(cuts.isEmpty() ? 0 : Math.min(0, cuts.get(0) - 1L));
        cuts.forEach(cut -> edges.add((long) cut));
        edges.add(Math.max(LatentMap.SCALE, edges.get(edges.size() - 1) + 1));
        List<String> labels = IntStream.rangeClosed(0, cuts.size())
                .mapToObj(band -> options.bandLabels.isEmpty()
                        ? String.format(Locale.ROOT, "G%02d", band + 1)
                        : options.bandLabels.get(band))
                .toList();
        return new Bands(edges, labels);
    }

    private BandMethod method() {
        return options.bandMethod.orElse(options.outcomeColumn.isPresent() ? BandMethod.MONOTONE : BandMethod.QUANTILE);
    }

    private static boolean isExplicit(CompileOptions options) {
        return !options.bandEdges.isEmpty() || !options.bandPds.isEmpty();
    }

    /** The two ends of the scale may be given or left out. */
    private static List<Integer> ownEdges(CompileOptions options) {
        return options.bandEdges.stream()
                .filter(edge -> edge > 0 && edge < LatentMap.SCALE)
                .toList();
    }

    private static List<Double> ownPds(CompileOptions options) {
        return options.bandPds.stream().filter(pd -> pd > 0 && pd < 1).toList();
    }
}
