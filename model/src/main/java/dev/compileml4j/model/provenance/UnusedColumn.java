package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.contract.Input;

/**
 * A column that a compilation was given and no tree uses. It is no input, but a source model or a rival may read it.
 * None of its values is recorded.
 *
 * @param unit empty for a category, and for a plain number
 */
public record UnusedColumn(String name, boolean isNumber, String unit) {
    public static UnusedColumn of(Input input) {
        return input instanceof Input.Numeric number
                ? new UnusedColumn(input.column(), true, number.form().unit())
                : new UnusedColumn(input.column(), false, "");
    }
}
