package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.Corner;
import dev.compileml4j.runtime.tables.PairTable;

/**
 * A corner in a form that needs no branch: {@code (cut - bin) ^ flip} is negative when a bin lies across a cut from the
 * baseline, where the flip is all ones for a baseline above the cut.
 */
record CornerTerm(int first, int firstCut, int firstFlip, int second, int secondCut, int secondFlip, long weightMicro) {
    static CornerTerm of(PairTable pair, Corner corner) {
        return new CornerTerm(
                pair.first(),
                corner.firstCut(),
                (corner.firstCut() - pair.firstBaselineBin()) >> 31,
                pair.second(),
                corner.secondCut(),
                (corner.secondCut() - pair.secondBaselineBin()) >> 31,
                corner.weightMicro());
    }

    long micro(int firstBin, int secondBin) {
        return weightMicro & ((((firstCut - firstBin) ^ firstFlip) & ((secondCut - secondBin) ^ secondFlip)) >> 31);
    }
}
