package dev.compileml4j.governance.change;

import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.runtime.spec.Features;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds a value for each line of a table, to make records of. */
public final class LineExamples {
    private LineExamples() {}

    /** By line, a cell as a record would hold it, where empty text is a gap. A line that no record reaches is absent. */
    public static SortedMap<Integer, String> of(Features features, Characteristic table) {
        SortedMap<Integer, String> examples = new TreeMap<>();
        new JointColumn(features, Optional.of(table), features, Optional.of(table))
                .cells().stream()
                        .filter(JointColumn.Cell::isDecided)
                        .forEach(cell -> examples.putIfAbsent(cell.newLine(), cell.example()));
        return examples;
    }
}
