package dev.compileml4j.governance.measure;

import java.math.BigDecimal;

/** A weighted sum of longs that cannot overflow or round. Without weights it allocates only when a long would overflow. */
final class ExactSum {
    private BigDecimal carried = BigDecimal.ZERO;
    private long running;

    void add(long term, BigDecimal weight) {
        long sum = running + term;
        boolean overflows = ((running ^ sum) & (term ^ sum)) < 0;
        if (overflows || weight.compareTo(BigDecimal.ONE) != 0) {
            carried = carried.add(weight.multiply(BigDecimal.valueOf(term)));
        } else {
            running = sum;
        }
    }

    void add(ExactSum other) {
        carried = carried.add(other.value());
    }

    BigDecimal value() {
        return carried.add(BigDecimal.valueOf(running));
    }
}
