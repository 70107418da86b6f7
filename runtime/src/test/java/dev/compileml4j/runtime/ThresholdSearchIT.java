package dev.compileml4j.runtime;

import static dev.compileml4j.runtime.EngineTest.columns;
import static dev.compileml4j.runtime.EngineTest.integers;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.TestJson;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every way of finding a bin against the specification, on values at and beside the thresholds. A batch compares only the
 * first 31 bits of a column whose values have no others, so both kinds of column are tried, in vectorised loops.
 */
class ThresholdSearchIT {
    private static final int ROWS = 150;
    private static final long LAST_KEPT_BIT = 1L << 33;

    /** Features by trees: from one threshold a feature or none, past the 63 that a batch counts, to hundreds. */
    private static final int[][] SHAPES = {{1, 1}, {40, 8}, {30, 55}, {3, 12}, {2, 50}, {2, 75}, {3, 400}};
    /** The largest make effects on both sides of what a batch can pack with a bin. */
    private static final long[] LEAVES_MICRO = {5_000, 5_000, 3_000_000, 25_000_000};

    private static final double[] SPECIAL = {
        0.0,
        -0.0,
        Double.MIN_VALUE,
        -Double.MIN_VALUE,
        Double.MAX_VALUE,
        -Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN,
        Double.longBitsToDouble(0xfff8_0000_0000_0000L),
        Double.longBitsToDouble(0x7ff0_0000_0000_0001L),
        Double.longBitsToDouble(0xfff0_0001_0000_0000L),
        Double.longBitsToDouble(0x7ff0_0002_0000_0000L),
        Double.longBitsToDouble(-1)
    };

    enum Thresholds {
        HALVES,
        CENTS,
        /** Many have the same first 31 bits. */
        CROWDED,
        SUBNORMAL,
        HUGE,
        ANY_SIZE;

        double next(Random random) {
            double size = switch (this) {
                case HALVES -> random.nextInt(200) / 2.0;
                case CENTS -> random.nextInt(100_000_000) / 100.0;
                case CROWDED -> 1 + random.nextInt(-100, 100) * 0x1p-24;
                case SUBNORMAL -> Double.longBitsToDouble(random.nextLong() >>> random.nextInt(12, 64));
                case HUGE -> Double.MAX_VALUE / (1 + random.nextInt(100) * 0x1p-22);
                case ANY_SIZE -> Math.scalb(random.nextDouble(), random.nextInt(-1074, 1024));
            };
            return random.nextBoolean() ? size : -size;
        }
    }

    @ParameterizedTest
    @EnumSource
    void rowsAndBatchesAgreeWithThePerTreeDerivation(Thresholds kind) {
        for (int seed = 0; seed < SHAPES.length * LEAVES_MICRO.length * 2; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            int[] shape = SHAPES[seed / 2 % SHAPES.length];
            long leafMicro = LEAVES_MICRO[seed / 2 / SHAPES.length];
            double[] marks = DoubleStream.generate(() -> kind.next(random))
                    .limit(shape[1] * 3L / shape[0] + 2)
                    .toArray();
            String json = artifact(
                    new RandomArtifact(shape[0], shape[1], 2, leafMicro, false, seed),
                    seed % 2 == 0 ? "float64" : "float32",
                    () -> pick(marks, random));
            Decider decider = Decider.of(Documents.seal(json));
            LiteralRuntime literal = new LiteralRuntime(json);
            String place = kind + ", seed " + seed;

            assertAgree(decider, literal, rows(shape[0], () -> near(marks, random)), place);
            List<double[]> shortRows = rows(shape[0], () -> shortened(near(marks, random), random));
            assertAgree(decider, literal, shortRows, place);
            // One long value, anywhere, must be noticed among short ones.
            for (int feature = 0; feature < shape[0]; feature++) {
                shortRows.get(random.nextInt(ROWS))[feature] = Math.nextUp(pick(marks, random));
            }
            assertAgree(decider, literal, shortRows, place);
        }
    }

    private static String artifact(RandomArtifact trees, String precision, DoubleSupplier marks) {
        ObjectNode document = (ObjectNode) TestJson.parse(trees.json());
        document.withObject("model").put("input_precision", precision);
        for (JsonNode tree : document.at("/model/trees")) {
            refill((ArrayNode) tree.get("threshold"), marks);
        }
        // A baseline must be finite in the input precision.
        double largest = precision.equals("float32") ? Float.MAX_VALUE : Double.MAX_VALUE;
        refill(
                (ArrayNode) document.at("/features/baseline"),
                () -> Math.max(-largest, Math.min(largest, marks.getAsDouble())));
        return document.toString();
    }

    private static void refill(ArrayNode array, DoubleSupplier values) {
        for (int i = 0; i < array.size(); i++) {
            array.set(i, values.getAsDouble());
        }
    }

    private static List<double[]> rows(int features, DoubleSupplier values) {
        return Stream.generate(
                        () -> DoubleStream.generate(values).limit(features).toArray())
                .limit(ROWS)
                .toList();
    }

    private static double pick(double[] values, Random random) {
        return values[random.nextInt(values.length)];
    }

    private static double near(double[] marks, Random random) {
        double mark = pick(marks, random);
        float single = (float) mark;
        double centre = switch (random.nextInt(8)) {
            case 0 -> pick(SPECIAL, random);
            case 1 -> ((double) single + Math.nextUp(single)) / 2;
            case 2 -> ((double) single + Math.nextDown(single)) / 2;
            default -> mark;
        };
        return switch (random.nextInt(4)) {
            case 0 -> Math.nextUp(centre);
            case 1 -> Math.nextDown(centre);
            default -> centre;
        };
    }

    /** One of the three nearest values that have only their first 31 bits. */
    private static double shortened(double value, Random random) {
        long kept = Double.doubleToRawLongBits(value) & -LAST_KEPT_BIT;
        return Double.longBitsToDouble(kept + random.nextInt(-1, 2) * LAST_KEPT_BIT);
    }

    private static void assertAgree(Decider decider, LiteralRuntime literal, List<double[]> rows, String place) {
        int offset = 3;
        double[][] columns = columns(rows);
        Batch explained = decider.newBatch(ROWS);
        Batch scored = decider.newBatch(ROWS);
        // Often enough for the JIT to have vectorised the loops after the first few artifacts.
        for (int round = 0; round < 20; round++) {
            explained.decide(columns, 0, ROWS);
            scored.score(columns, offset, ROWS - offset);
        }
        for (int r = 0; r < ROWS; r++) {
            LiteralDecision expected = literal.decidePerTree(rows.get(r));
            Decision decision = decider.decide(rows.get(r));
            assertThat(integers(decider, decision)).as(place).isEqualTo(expected);
            assertThat(integers(decider, explained.toDecision(r))).as(place).isEqualTo(expected);
            assertThat(decider.score(rows.get(r))).as(place).isEqualTo(decision.score());
            if (r >= offset) {
                int at = r - offset;
                assertThat(new long[] {scored.rawMicro(at), scored.latentInt(at), scored.bandIndex(at), scored.pdPpm(at)
                        })
                        .as(place)
                        .containsExactly(
                                expected.rawMicro(), expected.latentInt(), expected.bandIndex(), expected.pdPpm());
            }
        }
    }
}
