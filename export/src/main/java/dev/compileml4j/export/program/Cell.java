package dev.compileml4j.export.program;

/** One value in a {@link Table}. The cells of a column are all of one kind. */
sealed interface Cell {
    /** A row of some table, counted from 0. COBOL counts from 1, and shifts it. */
    record Index(int row) implements Cell {
        static final Index NONE = new Index(-1);
    }

    record Amount(long value) implements Cell {}

    /** Never NaN or negative zero, so that equal values have equal bytes. */
    record Real(double value) implements Cell {
        public Real {
            value += 0.0;
        }
    }

    /** For people, so it follows the source into another code page. */
    record Text(String value) implements Cell {}

    /** Compared with a caller's label, so it is the same UTF-8 bytes on every machine. */
    record Key(String value) implements Cell {}
}
