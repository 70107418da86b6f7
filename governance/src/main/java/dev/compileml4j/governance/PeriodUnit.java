package dev.compileml4j.governance;

import dev.compileml4j.governance.monitor.PeriodLength;

/** The periods into which dates are gathered. Weeks are those of ISO 8601, from Monday. */
public enum PeriodUnit {
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR;

    PeriodLength length() {
        return PeriodLength.valueOf(name());
    }
}
