package dev.compileml4j.data.number;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableSource.DecimalMark;
import java.util.Optional;

/** What one cell says, if it is meant as a number, before its column is known. */
public sealed interface Amount {
    /** As written, such as {@code $} or {@code months}; empty for none. */
    String unit();

    /** How a cell shows that it is negative. */
    enum Sign {
        NONE,
        MINUS,
        /** Brackets, or a minus behind the number. */
        ACCOUNTING
    }

    /** A number, with the decimal mark under which it was read if that made a difference. */
    record Value(double number, String unit, Sign sign, Optional<DecimalMark> mark) implements Amount {}

    /** A dash in place of the digits. */
    record Dash(String unit) implements Amount {}

    /** A number that cannot be read safely. The cause has the remedy too, and follows the cell in a sentence. */
    record Doubtful(String unit, Sentence cause) implements Amount {}
}
