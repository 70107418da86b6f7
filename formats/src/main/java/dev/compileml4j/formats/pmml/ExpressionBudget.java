package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ModelLimit;
import java.util.function.Supplier;

/** Bounds a file's expressions as they are once the fields and functions that they name are written out. */
final class ExpressionBudget {
    /** Each level takes several frames of the stack. */
    private static final int LEVELS_PER_EXPRESSION = 3;

    private static final int BYTES_PER_CALL = 2000;

    private int level;
    private int deepest;
    private long calledBytes;

    <T> T nested(Supplier<T> reading) {
        level++;
        reach(0);
        T result = reading.get();
        level--;
        return result;
    }

    /** Notes that something of this height stands at the present level. */
    void reach(int height) {
        deepest = Math.max(deepest, level + height);
        ModelLimit.NESTING.check((long) LEVELS_PER_EXPRESSION * (level + height));
    }

    /** Gives a mark for {@link #heightSince}. */
    int startMeasuring() {
        int before = deepest;
        deepest = level;
        return before;
    }

    int heightSince(int mark) {
        int height = deepest - level;
        deepest = Math.max(deepest, mark);
        return height;
    }

    /** Counts an expression in a function's body, which is read again for each call. */
    void countInCall() {
        calledBytes += BYTES_PER_CALL;
        ModelLimit.HELD_BYTES.check(calledBytes);
    }
}
