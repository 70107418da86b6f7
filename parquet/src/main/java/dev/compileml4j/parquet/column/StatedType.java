package dev.compileml4j.parquet.column;

/** What a writer says of a column beside Parquet's own schema, which has no words for it. */
public sealed interface StatedType {
    /** Instants that belong to a zone, such as {@code Europe/Berlin} or {@code -03:30}. */
    record Zoned(String zone) implements StatedType {}

    /** Lengths of time, stored as integers. */
    record Elapsed(long unitsPerSecond) implements StatedType {}

    /** The periods of pandas, stored as their count from 1970. A frequency is such as {@code M} or {@code Q-DEC}. */
    record Periods(String frequency) implements StatedType {}

    /** Any other type whose stored values would mislead, unless they are text. */
    record Foreign(String name) implements StatedType {}

    /** What a message calls it. */
    default String words() {
        if (this instanceof Zoned zoned) {
            return "timestamp in " + zoned.zone();
        } else if (this instanceof Periods periods) {
            return "period[" + periods.frequency() + "]";
        }
        return this instanceof Foreign foreign ? foreign.name() : "duration";
    }
}
