package dev.compileml4j.export.program;

/** One value in a {@link ConstantTable}: a {@code Number} or a {@code String}, as its column's kind says. */
record Constant(Kind kind, Object value) {
    /** The index of no row. */
    static final int NO_ROW = -1;

    enum Kind {
        /** A row of some table, counted from 0. COBOL counts from 1, and shifts it. */
        INDEX,
        AMOUNT,
        /** A double other than NaN. */
        REAL,
        /** Text for people, which follows the source into another code page. */
        TEXT,
        /** Text that is compared with a caller's label, and so is the same UTF-8 bytes on every machine. */
        KEY
    }

    static Constant blank(Kind kind) {
        return new Constant(
                kind,
                switch (kind) {
                    case INDEX -> NO_ROW;
                    case AMOUNT, REAL -> 0;
                    case TEXT, KEY -> "";
                });
    }

    long integer() {
        return ((Number) value).longValue();
    }

    /** Never negative zero, so that equal values have equal bytes. */
    double real() {
        return ((Number) value).doubleValue() + 0.0;
    }

    String text() {
        return (String) value;
    }
}
