package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How often each of an artifact's inputs was odd in a table, with the first few examples. Inputs are numbered as in
 * {@code Features.inputs()}. Counts of a table's parts can be merged, so Spark gathers them too.
 */
public final class FeedCounts implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int EXAMPLES = 3;
    private static final int KINDS = Oddity.values().length;

    public enum Oddity {
        MISSING,
        UNSEEN,
        OUT_OF_RANGE,
        /** Exactly 0, which is the same as a percentage and as a fraction. */
        ZERO_PERCENT,
        /** Above 0 and at most 1, in a column of percentages. */
        FRACTION
    }

    /**
     * An odd cell.
     *
     * @param line 0 in a table that has no lines
     * @param file empty unless the table is several files
     */
    public record Example(String cell, long line, String file) implements Serializable {
        public Example(String cell, long line) {
            this(cell, line, "");
        }

        public String describe() {
            return Records.quote(cell) + (line > 0 ? " on line " + line : "") + (file.isEmpty() ? "" : " of " + file);
        }
    }

    private final long[] counts;

    @SuppressWarnings("serial") // Hash maps and array lists are serializable.
    private final Map<Integer, List<Example>> examples = new HashMap<>();

    private final int[] percentFeatures;
    private final boolean hasPercents;
    private long rows;

    public FeedCounts(FeedCheck check) {
        percentFeatures = check.percentFeatures();
        counts = new long[percentFeatures.length * KINDS];
        hasPercents = Arrays.stream(percentFeatures).anyMatch(feature -> feature >= 0);
    }

    /** Whether a row can count for something although each of its inputs was present. */
    boolean watchesOrdinaryValues() {
        return hasPercents;
    }

    void addOrdinaryRow() {
        rows++;
    }

    /** Counts a row that {@link Binding#read} has just read. */
    public void add(Binding binding, Records records, int row, double[] features, Reading[] readings, int offset) {
        rows++;
        for (int input = 0; input < percentFeatures.length; input++) {
            Reading reading = readings[offset + input];
            if (reading != Reading.PRESENT && !isRoundedEnd(binding, input, reading, features)) {
                count(input, oddityOf(reading), binding, records, row);
            }
            double percent = percentFeatures[input] < 0 ? Double.NaN : features[percentFeatures[input]];
            if (percent >= 0 && percent <= 1) {
                count(input, percent == 0 ? Oddity.ZERO_PERCENT : Oddity.FRACTION, binding, records, row);
            }
        }
    }

    /** The greatest of a few rates is common, and a float may put it just out of range in every row. */
    private static boolean isRoundedEnd(Binding binding, int input, Reading reading, double[] features) {
        Input column = binding.features().inputs().get(input);
        return reading == Reading.OUT_OF_RANGE
                && column.range().orElseThrow().containsRoughly(features[column.feature()]);
    }

    private static Oddity oddityOf(Reading reading) {
        if (reading == Reading.MISSING) {
            return Oddity.MISSING;
        }
        return reading == Reading.UNSEEN ? Oddity.UNSEEN : Oddity.OUT_OF_RANGE;
    }

    private void count(int input, Oddity oddity, Binding binding, Records records, int row) {
        int slot = slot(input, oddity);
        // Only the first few are looked at, since a cell's text costs more than its decision.
        if (counts[slot]++ < 4 * EXAMPLES) {
            offer(slot, new Example(records.text(row, binding.column(input)), records.line(row)));
        }
    }

    private void offer(int slot, Example example) {
        List<Example> held = examples.computeIfAbsent(slot, unused -> new ArrayList<>());
        if (held.size() < EXAMPLES && held.stream().map(Example::cell).noneMatch(example.cell()::equals)) {
            held.add(example);
        }
    }

    /** Adds the counts of rows that come later in the table. */
    public void add(FeedCounts later) {
        rows += later.rows;
        Arrays.setAll(counts, slot -> counts[slot] + later.counts[slot]);
        later.examples.forEach((slot, found) -> found.forEach(example -> offer(slot, example)));
    }

    /** Says which of a table's files these counts are of, since their examples' lines are those of that file. */
    public void placeIn(String file) {
        for (List<Example> held : examples.values()) {
            held.replaceAll(example -> new Example(example.cell(), example.line(), file));
        }
    }

    public void clear() {
        rows = 0;
        Arrays.fill(counts, 0);
        examples.clear();
    }

    public long rows() {
        return rows;
    }

    public long count(int input, Oddity oddity) {
        return counts[slot(input, oddity)];
    }

    /** The first different cells. Gaps have none worth showing. */
    List<Example> examples(int input, Oddity oddity) {
        return oddity == Oddity.MISSING
                ? List.of()
                : List.copyOf(examples.getOrDefault(slot(input, oddity), List.of()));
    }

    @SuppressWarnings("EnumOrdinal") // A slot is never stored in a file.
    private static int slot(int input, Oddity oddity) {
        return input * KINDS + oddity.ordinal();
    }
}
