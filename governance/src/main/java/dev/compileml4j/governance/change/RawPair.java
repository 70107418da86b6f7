package dev.compileml4j.governance.change;

/** A record's raw score under each artifact, or a part of both. */
record RawPair(long oldMicro, long newMicro) {
    RawPair plus(RawPair other) {
        return new RawPair(oldMicro + other.oldMicro, newMicro + other.newMicro);
    }

    RawPair minus(RawPair other) {
        return new RawPair(oldMicro - other.oldMicro, newMicro - other.newMicro);
    }
}
