package dev.compileml4j.data.number;

import dev.compileml4j.data.TableSource.Dash;
import java.util.Optional;

/**
 * How one column writes its numbers.
 *
 * @param unit the sign or word that a number may carry, such as {@code %}, {@code $} or {@code EUR}; empty for none
 * @param dash what a cell of only a dash means, unless the table's source says otherwise
 */
public record Notation(String unit, Optional<Dash> dash) {
    public static final Notation PLAIN = new Notation("", Optional.empty());
}
