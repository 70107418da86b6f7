package dev.compileml4j.model.card;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.model.card.Differencing.Division;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays a reader who knows everyone's lines and the figures that are shown, and wants a person's outcome. */
class WithholdingTest {
    private static final int FEW = 10;

    @Test
    void noSumOrDifferenceOfTwoTablesLeavesAFewPeople() {
        int neededBoth = 0;
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            int people = 60 + random.nextInt(300);
            int[] first = new int[people];
            int[] second = new int[people];
            boolean[] bad = new boolean[people];
            double[] risk = random.doubles(5)
                    .map(draw -> draw < 0.1 ? 0 : draw > 0.9 ? 1 : 0.4)
                    .toArray();
            double[][] shared = new double[5][4];
            double strays = random.nextDouble() * 0.15;
            for (int person = 0; person < people; person++) {
                first[person] = (int) (5 * Math.pow(random.nextDouble(), seed % 3 * 0.25 + 0.5));
                second[person] = random.nextDouble() < strays ? random.nextInt(4) : Math.min(3, first[person]);
                shared[first[person]][second[person]]++;
                bad[person] = random.nextDouble() < risk[first[person]];
            }
            List<Division> both = List.of(division(first, 5, bad), division(second, 4, bad));
            neededBoth += fewestLeft(both) < FEW ? 1 : 0;
            double[] ones = new double[people];
            Arrays.fill(ones, 1);

            Differencing.prevent(both, ones);
            assertThat(fewestLeft(both)).as("seed %d, without a grid", seed).isGreaterThanOrEqualTo(3);
            Differencing.prevent(both.get(0).lines(), both.get(1).lines(), shared, FEW);

            assertThat(fewestLeft(both)).as("seed %d", seed).isGreaterThanOrEqualTo(FEW);
            for (Division table : both) {
                for (BitSet group : groups(table)) {
                    long bads = group.stream().filter(person -> bad[person]).count();
                    assertThat(group.cardinality()).as("seed %d", seed).isGreaterThanOrEqualTo(FEW);
                    if (group.cardinality() < people) {
                        assertThat(bads).as("seed %d", seed).isBetween(2L, group.cardinality() - 2L);
                    }
                }
            }
        }
        assertThat(neededBoth)
                .as("cases that each table alone would let through")
                .isGreaterThan(50);
    }

    @Test
    void soundLinesAreAllShown() {
        TableEvidence table = evidence(10, 2, 0, 0, 90, 30);

        assertThat(table.lines())
                .containsExactly(
                        new LineEvidence(10, 0.1, OptionalDouble.of(0.2)),
                        new LineEvidence(0, 0, OptionalDouble.empty()),
                        new LineEvidence(90, 0.9, OptionalDouble.of(0.333333)));
        assertThat(table.withheld()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "9, 4", "50, 50", "50, 49", "50, 0", "50, 1"})
    void aSmallOrOneSidedLineTakesTheSmallestOtherWithIt(int rows, int bads) {
        TableEvidence table = evidence(200, 40, rows, bads, 100, 20);

        assertThat(table.lines()).map(table::isWithheld).containsExactly(false, true, true);
        assertThat(table.withheld().orElseThrow().rows()).isEqualTo(100 + rows);
    }

    @Test
    void theWeightOfAWithheldLineDoesNotTellItsOutcome() {
        // Good rows weigh 20, as after they were sampled.
        List<TableEvidence> tables = Stream.of(true, false)
                .map(loneIsBad -> {
                    LineCounts counts = new LineCounts(2);
                    counts.add(0, CountedRow.single(loneIsBad ? 1 : 20, loneIsBad));
                    for (int row = 0; row < 40; row++) {
                        boolean bad = row < (loneIsBad ? 19 : 20);
                        counts.add(1, CountedRow.single(bad ? 1 : 20, bad));
                    }
                    return new Withholding(counts.lines()).evidence(true);
                })
                .toList();

        assertThat(tables.get(0)).isEqualTo(tables.get(1));
    }

    @Test
    void copiesAreOnePersonAndAnAggregatedRowIsMany() {
        LineCounts counts = new LineCounts(3);
        for (int copy = 0; copy < 30; copy++) {
            counts.add(0, new CountedRow(1, 0.2, 1, copy < 15));
        }
        for (int line = 1; line < 3; line++) {
            counts.add(line, new CountedRow(25L * line, 25.0 * line, 25.0 * line, true));
            counts.add(line, new CountedRow(75L * line, 75.0 * line, 75.0 * line, false));
        }

        assertThat(new Withholding(counts.lines()).evidence(true).lines())
                .extracting(LineEvidence::rows, LineEvidence::badRate)
                .containsExactly(
                        Tuple.tuple(30L, OptionalDouble.empty()),
                        Tuple.tuple(100L, OptionalDouble.empty()),
                        Tuple.tuple(200L, OptionalDouble.of(0.25)));
    }

    /** From the rows and then the bad rows of each line. */
    private static TableEvidence evidence(int... rowsAndBads) {
        LineCounts counts = new LineCounts(rowsAndBads.length / 2);
        for (int line = 0; line < rowsAndBads.length / 2; line++) {
            for (int row = 0; row < rowsAndBads[2 * line]; row++) {
                counts.add(line, CountedRow.single(1, row < rowsAndBads[2 * line + 1]));
            }
        }
        return new Withholding(counts.lines()).evidence(true);
    }

    private static Division division(int[] lineOfPerson, int lines, boolean[] bad) {
        LineCounts counts = new LineCounts(lines);
        for (int person = 0; person < bad.length; person++) {
            counts.add(lineOfPerson[person], CountedRow.single(1, bad[person]));
        }
        return new Division(
                new Withholding(counts.lines()),
                StoredNumbers.of(Arrays.stream(lineOfPerson).asDoubleStream().toArray()));
    }

    /** The groups whose bad rows the reader can count: each line that is shown, and the rest by subtraction. */
    private static List<BitSet> groups(Division table) {
        List<LineEvidence> lines = table.lines().evidence(true).lines();
        Map<Integer, BitSet> groups = new TreeMap<>();
        for (int person = 0; person < table.lineOfRow().rows(); person++) {
            int line = (int) table.lineOfRow().get(person);
            groups.computeIfAbsent(lines.get(line).badRate().isPresent() ? line : -1, unused -> new BitSet())
                    .set(person);
        }
        return List.copyOf(groups.values());
    }

    /** The fewest people, other than none, who are in some groups of one table or some of the other, but not both. */
    private static int fewestLeft(List<Division> both) {
        List<BitSet> groups =
                both.stream().flatMap(table -> groups(table).stream()).toList();
        int fewest = Integer.MAX_VALUE;
        for (int chosen = 1; chosen < 1 << groups.size(); chosen++) {
            BitSet left = new BitSet();
            BitSet.valueOf(new long[] {chosen}).stream().forEach(group -> left.xor(groups.get(group)));
            fewest = left.isEmpty() ? fewest : Math.min(fewest, left.cardinality());
        }
        return fewest;
    }
}
