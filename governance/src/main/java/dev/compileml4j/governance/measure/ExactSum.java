package dev.compileml4j.governance.measure;

import java.math.BigInteger;

/** A sum of longs that cannot overflow, and allocates only when a long would. */
final class ExactSum {
    private BigInteger carried = BigInteger.ZERO;
    private long running;

    void add(long term) {
        long sum = running + term;
        boolean overflowed = ((running ^ sum) & (term ^ sum)) < 0;
        if (overflowed) {
            carried = value();
        }
        running = overflowed ? term : sum;
    }

    void add(ExactSum other) {
        carried = carried.add(other.value());
    }

    BigInteger value() {
        return carried.add(BigInteger.valueOf(running));
    }
}
