package dev.compileml4j.compiler;

import dev.compileml4j.compiler.bands.BandSearch;
import dev.compileml4j.compiler.bands.BandSearch.Banding;
import dev.compileml4j.compiler.bands.MasterScale;
import dev.compileml4j.compiler.bands.ScoreHistogram;
import dev.compileml4j.compiler.fit.CalibratedModel;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.runtime.spec.Bands;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The bands that the user asks for: their own, as scores, PDs or points, or those that a method finds.
 *
 * @param edges the two ends of the scale may be given or left out, and likewise those of {@code pds}
 * @param points the fewest points of each band but the riskiest, falling
 */
record BandOptions(
        Optional<BandMethod> method,
        OptionalInt most,
        double minShare,
        List<Integer> edges,
        List<Double> pds,
        List<Integer> points,
        List<String> labels) {
    private static final int DEFAULT_BANDS = 10;

    /** For a sweep, which sets aside a recipe's own edges and labels. */
    BandOptions withMost(int bands) {
        return new BandOptions(method, OptionalInt.of(bands), minShare, List.of(), List.of(), List.of(), List.of());
    }

    int requested() {
        if (isExplicit()) {
            return innerEdges().size() + innerPds().size() + points.size() + 1;
        }
        return most.orElse(labels.isEmpty() ? DEFAULT_BANDS : labels.size());
    }

    String methodName(CalibratedModel model) {
        return isExplicit() ? Provenance.BandFit.GIVEN : methodFor(model).name().toLowerCase(Locale.ROOT);
    }

    Banding cut(CalibratedModel model, ScoreHistogram population) {
        if (!points.isEmpty()) {
            return new Banding(cutsAtPoints(model.fitted().map()), Optional.empty());
        }
        if (isExplicit()) {
            return new Banding(
                    pds.isEmpty()
                            ? checkedEdges(model)
                            : MasterScale.cuts(
                                    innerPds(),
                                    model.calibration(),
                                    model.fitted().map().scale()),
                    Optional.empty());
        }
        BandSearch search = new BandSearch(requested(), minShare, population, model.evidence());
        return switch (methodFor(model)) {
            case QUANTILE -> search.quantile();
            case MONOTONE -> search.monotone();
            case SEMANTIC -> search.semantic();
            case GOVERNANCE -> search.governance();
        };
    }

    /** With fewer bands than labels, the first labels are used. */
    Bands ladder(List<Integer> cuts, int scale) {
        List<Long> ladder = new ArrayList<>();
        ladder.add(cuts.isEmpty() ? 0 : Math.min(0, cuts.get(0) - 1L));
        cuts.forEach(cut -> ladder.add((long) cut));
        ladder.add(Math.max(scale, ladder.get(ladder.size() - 1) + 1));
        List<String> names = IntStream.rangeClosed(0, cuts.size())
                .mapToObj(band -> labels.isEmpty() ? String.format(Locale.ROOT, "G%02d", band + 1) : labels.get(band))
                .toList();
        return new Bands(ladder, names);
    }

    private BandMethod methodFor(CalibratedModel model) {
        return method.orElse(model.inputs().table().outcome().isPresent() ? BandMethod.MONOTONE : BandMethod.QUANTILE);
    }

    boolean isExplicit() {
        return !edges.isEmpty() || !pds.isEmpty() || !points.isEmpty();
    }

    /** The next band begins one point below a band's fewest. */
    private List<Integer> cutsAtPoints(LatentMap map) {
        long offset = map.points().orElseThrow().offset();
        if (points.get(0) > offset || points.get(points.size() - 1) <= offset - map.scale() + 1) {
            throw new CompileRefusal(CompileCode.POINTS_OUT_OF_RANGE.of(Sentence.of(Setting.BAND_POINTS)
                    .then(" must lie within this model's points, which run from " + (offset - map.scale()) + " to "
                            + offset + ".")));
        }
        return points.stream().map(fewest -> (int) (offset - fewest + 1)).toList();
    }

    private List<Integer> innerEdges() {
        return edges.stream().filter(edge -> edge > 0 && !isUsualEnd(edge)).toList();
    }

    private boolean isUsualEnd(int edge) {
        return edge == LatentMap.SCALE && edge == edges.get(edges.size() - 1);
    }

    /** With points, the scale is known only once the model is fitted, and the edges are easily taken for points. */
    private List<Integer> checkedEdges(CalibratedModel model) {
        LatentMap map = model.fitted().map();
        int last = edges.get(edges.size() - 1);
        if (isUsualEnd(last) ? map.scale() != last : last >= map.scale()) {
            throw new CompileRefusal(CompileCode.POINTS_OUT_OF_RANGE.of(Sentence.of(Setting.BAND_EDGES)
                    .then(" ends at " + last + ", but with these points the score runs from 0 to " + map.scale()
                            + ". Give only the edges between bands, or use ")
                    .then(Setting.BAND_PDS)));
        }
        map.points()
                .map(points -> Sentence.of(Setting.BAND_EDGES)
                        .then(" gives scores, not points. Here points are " + points.offset()
                                + " less the score, so the bands"
                                + " after the first begin at these points: "
                                + innerEdges().stream()
                                        .map(edge -> Long.toString(points.of(edge)))
                                        .collect(Collectors.joining(", "))
                                + ". To give points, use ")
                        .then(Setting.BAND_POINTS)
                        .then("."))
                .map(CompileCode.EDGES_ARE_NOT_POINTS::of)
                .ifPresent(model.inputs()::warn);
        return innerEdges();
    }

    private List<Double> innerPds() {
        return pds.stream().filter(pd -> pd > 0 && pd < 1).toList();
    }
}
