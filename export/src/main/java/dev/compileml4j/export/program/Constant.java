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
        /** Text for people. COBOL holds it by the rule of {@link InvariantText}. */
        TEXT,
        /** Like {@link #TEXT}, but a sentence, which may be too long for one line. */
        MESSAGE,
        /** Text that is compared with a caller's label, and so is the same UTF-8 bytes on every machine. */
        KEY;

        ConstantTable.Column named(String name) {
            return new ConstantTable.Column(name, this);
        }
    }

    static Constant blank(Kind kind) {
        return switch (kind) {
            case INDEX -> new Constant(kind, NO_ROW);
            case AMOUNT, REAL -> new Constant(kind, 0);
            case TEXT, MESSAGE, KEY -> new Constant(kind, "");
        };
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
