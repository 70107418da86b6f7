package dev.compileml4j.export.parity;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Looks for a record whose decision meets a goal, by climbing from where earlier searches ended and from random records. It is seeded
 * and counts steps, so an artifact always gives the same records. A goal that it misses may still be within reach.
 */
@SuppressWarnings("ArrayRecordComponent") // Its records are never compared or hashed.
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

        /** Puts a field of the goal's choosing into a record that is about to be tried. */
        default void restrict(int[] fields, Random random) {}
    }

    private record Attempt(int[] fields, double shortfall) {}

    private final List<List<ParityField>> columns;
    private final List<List<Integer>> featuresByColumn;
    private final Batch batch;
    private final double[][] features;
    private final Random random = new Random(0);
    private final List<int[]> endings = new ArrayList<>();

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
        Attempt closest = best(goal, this::earlierOrAny);
        Attempt current = closest;
        int stalled = 0;
        for (int step = 1; step < steps && closest.shortfall > 0; step++) {
            int[] from = current.fields;
            boolean afresh = stalled >= STEPS_WITHOUT_GAIN;
            Attempt next = best(goal, row -> afresh ? anyRecord() : neighbour(from));
            stalled = afresh || next.shortfall < current.shortfall ? 0 : stalled + 1;
            // An equal record is taken too, so that the search can cross a plateau.
            current = afresh || next.shortfall <= current.shortfall ? next : current;
            closest = current.shortfall <= closest.shortfall ? current : closest;
        }
        int[] fields = closest.fields;
        endings.add(fields);
        return closest.shortfall > 0
                ? Optional.empty()
                : Optional.of(IntStream.range(0, fields.length)
                        .mapToObj(column ->
                                columns.get(column).get(fields[column]).held())
                        .toList());
    }

    /** One step. */
    private Attempt best(Goal goal, IntFunction<int[]> proposal) {
        int[][] records = new int[TRIALS][];
        for (int row = 0; row < TRIALS; row++) {
            records[row] = proposal.apply(row);
            goal.restrict(records[row], random);
            put(records[row], row);
        }
        batch.decide(features, 0, TRIALS);
        return IntStream.range(0, TRIALS)
                .mapToObj(row -> new Attempt(records[row], goal.shortfall(new Trial(records[row], batch, row))))
                .min(Comparator.comparingDouble(Attempt::shortfall))
                .orElseThrow();
    }

    /** Goals are much alike, so the climb goes on from where the last ones ended, met or not. A wide model needs that. */
    private int[] earlierOrAny(int row) {
        return row < endings.size() ? endings.get(endings.size() - 1 - row).clone() : anyRecord();
    }

    private int[] anyRecord() {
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

    private void put(int[] record, int row) {
        for (int column = 0; column < record.length; column++) {
            List<Double> values = columns.get(column).get(record[column]).features();
            for (int k = 0; k < values.size(); k++) {
                features[featuresByColumn.get(column).get(k)][row] = values.get(k);
            }
        }
    }
}
