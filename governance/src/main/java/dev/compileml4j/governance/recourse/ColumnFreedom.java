package dev.compileml4j.governance.recourse;

import dev.compileml4j.runtime.contract.Input;
import java.util.List;
import java.util.Optional;

/**
 * How the user lets one column change.
 *
 * @param least in place of the training range's lower end; {@code greatest} likewise
 * @param step in place of the column's own
 * @param labels those that a category may take; empty for any that the artifact knows
 */
record ColumnFreedom(
        Input input,
        ChangeDirection direction,
        Optional<Double> least,
        Optional<Double> greatest,
        Optional<Double> maxChange,
        Optional<Double> step,
        List<String> labels) {}
