package dev.compileml4j.governance.change;

/** How far a figure rises from the old artifact to the new. */
record Rise(Gauge was, Gauge now) {
    /** A PD that stays at 0 or at 1 does not move. */
    double of(RawPair raw) {
        double from = was.of(raw.oldMicro());
        double to = now.of(raw.newMicro());
        return from == to ? 0 : to - from;
    }
}
