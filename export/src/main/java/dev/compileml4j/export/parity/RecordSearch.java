package dev.compileml4j.export.parity;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Looks for a record whose decision meets a goal, by climbing from earlier finds and from random records. It is seeded
 * and counts steps, so an artifact always gives the same records. A goal that it misses may still be within reach.
 */
final class RecordSearch {
    /** The records that are tried in one step. */
    private static final int TRIALS = 32;

    private static final int STEPS_WITHOUT_GAIN = 6;

    /** A record that was decided. It holds until the next step. Its fields are positions in each column's list. */
    record Trial(int[] fields, Batch batch, int row) {}

    /** What a record's decision should be. */
    interface Goal {
        /** Zero where the goal is met, and otherwise greater the farther off it is. */
        double shortfall(Trial trial);

        /** The record's field in a column, given the one that the search would try. */
        default int field(int column, int proposed) {
            return proposed;
        }
    }

    private final List<List<ParityField>> columns;
    private final List<List<Integer>> featuresByColumn;
    private final Batch batch;
    private final double[][] features;
    private final Random random = new Random(0);
    private final List<int[]> finds = new ArrayList<>();

    /** Every column must have a field. */
    RecordSearch(Artifact artifact, List<List<ParityField>> columns) {
        this.columns = columns;
        this.featuresByColumn = Artifacts.content(artifact).features().inputs().stream()
                .map(Input::features)
                .toList();
        this.batch = Decider.of(artifact).withTopK(0).newBatch(TRIALS);
        this.features = new double[artifact.featureNames().size()][TRIALS];
    }

    Optional<List<Object>> find(Goal goal, int steps) {
        int[] best = new int[0];
        double least = Double.POSITIVE_INFINITY;
        int stalled = STEPS_WITHOUT_GAIN;
        for (int step = 0; step < steps && least > 0; step++) {
            boolean afresh = stalled >= STEPS_WITHOUT_GAIN;
            int[][] records = new int[TRIALS][];
            for (int row = 0; row < TRIALS; row++) {
                records[row] = afresh ? start(step == 0) : neighbour(best);
                put(records[row], goal, row);
            }
            batch.decide(features, 0, TRIALS);
            least = afresh ? Double.POSITIVE_INFINITY : least;
            stalled++;
            for (int row = 0; row < TRIALS; row++) {
                double shortfall = goal.shortfall(new Trial(records[row], batch, row));
                // An equal record is taken too, so that the search can cross a plateau.
                if (shortfall <= least) {
                    stalled = shortfall < least ? 0 : stalled;
                    least = shortfall;
                    best = records[row];
                }
            }
        }
        if (least > 0) {
            return Optional.empty();
        }
        int[] found = best;
        finds.add(found);
        return Optional.of(IntStream.range(0, found.length)
                .mapToObj(column -> columns.get(column).get(found[column]).held())
                .toList());
    }

    /** A record that met one goal is often near the next. */
    private int[] start(boolean first) {
        if (first && !finds.isEmpty()) {
            return finds.get(random.nextInt(finds.size())).clone();
        }
        return IntStream.range(0, columns.size()).map(this::anyField).toArray();
    }

    private int[] neighbour(int[] record) {
        int[] changed = record.clone();
        for (int changes = Math.min(record.length, 1 + random.nextInt(3)); changes > 0; changes--) {
            int column = random.nextInt(record.length);
            changed[column] = anyField(column);
        }
        return changed;
    }

    private int anyField(int column) {
        return random.nextInt(columns.get(column).size());
    }

    /** Holds the record to the goal's fields, and writes its features. */
    private void put(int[] record, Goal goal, int row) {
        for (int column = 0; column < record.length; column++) {
            record[column] = goal.field(column, record[column]);
            List<Double> values = columns.get(column).get(record[column]).features();
            for (int k = 0; k < values.size(); k++) {
                features[featuresByColumn.get(column).get(k)][row] = values.get(k);
            }
        }
    }
}
