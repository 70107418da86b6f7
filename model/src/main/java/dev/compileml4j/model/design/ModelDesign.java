package dev.compileml4j.model.design;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * The shape that a modeller asks of a trained model. Everything else is fitted around it.
 *
 * @param scorecard whether the model must be a short card with whole points
 * @param points always present for a scorecard, and when any points are fixed
 * @param columns by name
 * @param pairs the only pairs that may interact; absent to search for them
 * @param minBinRows the fewest rows of a bin or a cell; with {@code minBinShare} too, the larger counts
 */
public record ModelDesign(
        boolean scorecard,
        Optional<PointsScale> points,
        Map<String, ColumnDesign> columns,
        Optional<List<ColumnPair>> pairs,
        OptionalInt minBinRows,
        OptionalDouble minBinShare) {
    public static final ModelDesign AUTOMATIC = new ModelDesign(
            false, Optional.empty(), Map.of(), Optional.empty(), OptionalInt.empty(), OptionalDouble.empty());

    public ModelDesign {
        columns = Collections.unmodifiableMap(new TreeMap<>(columns));
        pairs = pairs.map(List::copyOf);
    }

    public ColumnDesign column(String name) {
        return columns.getOrDefault(name, ColumnDesign.AUTOMATIC);
    }

    public boolean fixesPoints() {
        return columns.values().stream().anyMatch(column -> !column.points().isEmpty());
    }

    /** The same design with its columns under other names, such as the table's own spelling. */
    public ModelDesign renamed(Map<String, ColumnDesign> renamedColumns, Optional<List<ColumnPair>> renamedPairs) {
        return new ModelDesign(scorecard, points, renamedColumns, renamedPairs, minBinRows, minBinShare);
    }
}
