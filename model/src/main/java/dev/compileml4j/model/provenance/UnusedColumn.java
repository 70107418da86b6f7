package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import java.util.List;
import java.util.Optional;

/**
 * A column that a compilation was given and no tree uses. It is no input, but a source model or a rival may read it.
 * None of its values is recorded.
 *
 * @param unit empty for a category, and for a plain number
 */
public record UnusedColumn(String name, boolean isNumber, String unit) {
    /** The metadata's list of them. */
    public static final String FIELD = "unused_columns";

    public static UnusedColumn of(Input input) {
        return input instanceof Input.Numeric number
                ? new UnusedColumn(input.column(), true, number.form().unit())
                : new UnusedColumn(input.column(), false, "");
    }

    /** Those that an artifact's metadata lists. */
    public static List<UnusedColumn> in(Json.Obj metadata) {
        if (!(metadata.members().get(FIELD) instanceof Json.Array entries)) {
            return List.of();
        }
        return entries.items().stream()
                .filter(Json.Obj.class::isInstance)
                .map(entry -> new Recorded((Json.Obj) entry))
                .flatMap(entry -> entry.text("column").stream()
                        .map(name -> new UnusedColumn(
                                name,
                                entry.text("type").equals(Optional.of("number")),
                                entry.text("unit").orElse(""))))
                .toList();
    }
}
