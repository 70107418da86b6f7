package dev.compileml4j.compiler.input;

import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.design.Treatment;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the user says of the table's columns, by the names that they typed.
 *
 * @param only the only columns that may be inputs; empty to allow all
 * @param include those to use although they look like dates or identifiers
 * @param specialValues the codes that were stated for no column in particular
 * @param monotone +1 where risk may not fall as a column rises, -1 where it may not rise
 */
public record ColumnOptions(
        Optional<String> outcome,
        Optional<String> badValue,
        Optional<String> weight,
        Optional<String> teacher,
        Optional<String> entity,
        Optional<String> date,
        Optional<String> count,
        List<String> ignore,
        List<String> prohibited,
        List<String> only,
        List<String> categorical,
        List<String> include,
        Map<String, List<Double>> specialValuesByColumn,
        List<Double> specialValues,
        Map<String, Integer> monotone,
        Map<String, Double> baseline,
        ModelDesign design) {
    /** Whether the design asks for shapes that only new trees can have. */
    public boolean shapeTheModel() {
        return design.scorecard()
                || design.pairs().isPresent()
                || design.minBinRows().isPresent()
                || design.minBinShare().isPresent()
                || design.columns().values().stream()
                        .anyMatch(column -> column.hasOwnBins()
                                || (column.missing() != Treatment.Rule.LEARNED
                                        && column.missing() != Treatment.Rule.REJECT));
    }

    /** Whether they ask for a reading of the columns that a model's own trees cannot follow. */
    public boolean needNewTrees() {
        return !specialValues.isEmpty() || !specialValuesByColumn.isEmpty() || !categorical.isEmpty();
    }
}
