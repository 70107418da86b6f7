package dev.compileml4j.formats.pmml;

/** Ends a calculation early. It is thrown often, and so has no stack trace. */
abstract sealed class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Halt(String cause) {
        super(cause, null, false, false);
    }

    /** The result is invalid, so the model gives no prediction. */
    static final class Invalid extends Halt {
        private static final long serialVersionUID = 1;

        Invalid() {
            super("");
        }
    }

    /** The records of a region would not all answer a question alike. The region knows which question. */
    static final class Undecided extends Halt {
        private static final long serialVersionUID = 1;

        Undecided() {
            super("");
        }
    }

    /** The result cannot be written as a table of cases. */
    static final class NoTable extends Halt {
        private static final long serialVersionUID = 1;

        private final String obstacle;

        /** @param obstacle as a clause */
        NoTable(String obstacle) {
            super(obstacle);
            this.obstacle = obstacle;
        }

        String obstacle() {
            return obstacle;
        }
    }
}
