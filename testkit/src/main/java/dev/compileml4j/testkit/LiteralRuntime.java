package dev.compileml4j.testkit;

import static dev.compileml4j.testkit.TestJson.items;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The steps of {@code docs/artifact-format.md} and {@code docs/attribution.md}, transcribed with no short cuts. It shares
 * no code with the product, not even its JSON reader, and checks nothing.
 */
public final class LiteralRuntime {
    private final LiteralModel model;
    private final boolean float32;
    private final double[] baseline;
    private final long baselineMicro;
    private final long microScale;
    private final long ratio;
    private final long[] edges;
    private final long[] knots;
    private final long[] knotPpm;
    private final boolean step;
    private final boolean[] suppressed;
    private final int topK;

    public LiteralRuntime(String artifactJson) {
        JsonNode artifact = TestJson.parse(artifactJson);
        model = new LiteralModel(artifact.get("model"));
        float32 = artifact.at("/model/input_precision").asText().equals("float32");
        baseline = items(artifact.at("/features/baseline"))
                .mapToDouble(value -> rounded(value.asDouble()))
                .toArray();
        baselineMicro = model.score(baseline);
        microScale = artifact.at("/model/micro_scale").asLong();
        ratio = microScale / artifact.get("scale").asLong();
        edges = longs(artifact.at("/bands/edges_int"));
        knots = longs(artifact.at("/calibration/f_micro"));
        knotPpm = longs(artifact.at("/calibration/pd_ppm"));
        step = artifact.at("/calibration/mode").asText().equals("step");
        suppressed = new boolean[baseline.length];
        for (int j = 0; j < suppressed.length; j++) {
            String name = artifact.at("/features/names").get(j).asText();
            JsonNode suppress = artifact.path("reasons").path(name).path("suppress");
            // The reference takes any number but zero, and any text but the empty one, for true.
            suppressed[j] = suppress.isTextual() ? !suppress.asText().isEmpty() : suppress.asDouble() != 0;
        }
        topK = artifact.at("/runtime/top_k").asInt(5);
    }

    private static long[] longs(JsonNode array) {
        return items(array).mapToLong(JsonNode::asLong).toArray();
    }

    /** NaN takes the baseline. */
    public long rawMicro(double[] row) {
        return model.score(prepared(row));
    }

    /** By rescoring the whole ensemble for every feature and pair. */
    public LiteralDecision decide(double[] row) {
        long[] halfMicro = new long[row.length];
        return decision(model.attribute(prepared(row), baseline, halfMicro), halfMicro);
    }

    /** By the same derivation on one tree at a time, which is far quicker for many features. */
    public LiteralDecision decidePerTree(double[] row) {
        long[] halfMicro = new long[row.length];
        return decision(model.attributePerTree(prepared(row), baseline, halfMicro), halfMicro);
    }

    /** Only the contributions of {@link #decidePerTree}, added to {@code halfMicro}. Returns the raw score. */
    public long attributePerTree(double[] row, long[] halfMicro) {
        return model.attributePerTree(prepared(row), baseline, halfMicro);
    }

    private double[] prepared(double[] row) {
        double[] x = new double[row.length];
        Arrays.setAll(x, j -> Double.isNaN(row[j]) ? baseline[j] : rounded(row[j]));
        return x;
    }

    private double rounded(double value) {
        return float32 ? (float) value : value;
    }

    private LiteralDecision decision(long raw, long[] halfMicro) {
        long latentMicro = Math.min(Math.max(raw, 0), microScale);
        long latentInt = divRha(latentMicro, ratio);
        int band = (int) Arrays.stream(edges, 1, edges.length - 1)
                .filter(c -> c <= latentInt)
                .count();
        long residual = 2 * (raw - baselineMicro) - Arrays.stream(halfMicro).sum();
        long target = divRha(2 * (raw - baselineMicro) - residual, 2 * ratio);
        return new LiteralDecision(
                raw,
                latentMicro,
                latentInt,
                band,
                calibrate(latentMicro),
                baselineMicro,
                Arrays.stream(halfMicro).boxed().toList(),
                Arrays.stream(largestRemainder(halfMicro, target)).boxed().toList(),
                residual,
                reasons(halfMicro, 1),
                reasons(halfMicro, -1));
    }

    private static long divRha(long num, long den) {
        return num >= 0 ? (2 * num + den) / (2 * den) : -((-2 * num + den) / (2 * den));
    }

    private long calibrate(long latentMicro) {
        int k = knots.length;
        if (k == 0) {
            return divRha(latentMicro * 1_000_000, microScale);
        }
        if (latentMicro <= knots[0]) {
            return knotPpm[0];
        }
        if (latentMicro >= knots[k - 1]) {
            return knotPpm[k - 1];
        }
        int hi = 0;
        while (knots[hi] <= latentMicro) {
            hi++;
        }
        int lo = hi - 1;
        if (step) {
            return knotPpm[lo];
        }
        return knotPpm[lo] + divRha((knotPpm[hi] - knotPpm[lo]) * (latentMicro - knots[lo]), knots[hi] - knots[lo]);
    }

    // Both sorts are stable, so ties stay in feature order.

    private long[] largestRemainder(long[] halfMicro, long target) {
        long[] q =
                Arrays.stream(halfMicro).map(c -> Math.floorDiv(c, 2 * ratio)).toArray();
        long[] r =
                Arrays.stream(halfMicro).map(c -> Math.floorMod(c, 2 * ratio)).toArray();
        long deficit = target - Arrays.stream(q).sum();
        IntStream.range(0, halfMicro.length)
                .boxed()
                .sorted(Comparator.comparingLong(j -> -r[j]))
                .limit(deficit)
                .forEach(j -> q[j]++);
        return q;
    }

    private List<Integer> reasons(long[] halfMicro, int sign) {
        return IntStream.range(0, halfMicro.length)
                .filter(j -> sign * halfMicro[j] > 0 && !suppressed[j])
                .boxed()
                .sorted(Comparator.comparingLong(j -> -sign * halfMicro[j]))
                .limit(topK)
                .toList();
    }
}
