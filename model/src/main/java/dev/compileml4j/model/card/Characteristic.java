package dev.compileml4j.model.card;

import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.contract.Input;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The table of one column of a user's record. Every value that the artifact accepts has exactly one line. Immutable. */
public final class Characteristic {
    private final String feature;
    private final String label;
    private final ValueGroups groups;
    private final List<CardLine> lines;
    private final Optional<TableEvidence> evidence;

    Characteristic(
            String feature, String label, ValueGroups groups, List<CardLine> lines, Optional<TableEvidence> evidence) {
        this.feature = feature;
        this.label = label;
        this.groups = groups;
        this.lines = List.copyOf(lines);
        this.evidence = evidence;
    }

    public Input input() {
        return groups.values().input();
    }

    public String column() {
        return input().column();
    }

    /** The name of the feature that holds the number or the category's code. */
    public String feature() {
        return feature;
    }

    /** The display name, or else the column's. */
    public String label() {
        return label;
    }

    /** Ascending ranges and then special codes, or groups of labels and then "other". The gap comes last. */
    public List<CardLine> lines() {
        return lines;
    }

    /** The number of lines that are ranges. They come first, and a category has none. */
    public int ranges() {
        return (int)
                lines.stream().filter(line -> line.bin().range().isPresent()).count();
    }

    public boolean hasFixedPoints() {
        return lines.stream().anyMatch(line -> line.treatment() instanceof Treatment.FixedPoints);
    }

    /** The rows behind each line. Empty if none were recorded or counted. */
    public Optional<TableEvidence> evidence() {
        return evidence;
    }

    /** The line of a number as it is written, or of a category's code. NaN is a gap. */
    public int lineOf(double cell) {
        return groups.groupOf(groups.values().of(cell));
    }

    ValueGroups groups() {
        return groups;
    }

    long[] rawMicro() {
        return lines.stream().mapToLong(CardLine::rawMicro).toArray();
    }

    Characteristic worth(long[] micro) {
        List<CardLine> changed = IntStream.range(0, micro.length)
                .mapToObj(line -> lines.get(line).worth(micro[line]))
                .toList();
        return new Characteristic(feature, label, groups, changed, evidence);
    }

    Characteristic with(TableEvidence counted) {
        return new Characteristic(feature, label, groups, lines, Optional.of(counted));
    }
}
