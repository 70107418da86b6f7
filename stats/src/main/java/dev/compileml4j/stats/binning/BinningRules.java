package dev.compileml4j.stats.binning;

import java.util.OptionalInt;

/**
 * What the artifact allows its bins to be.
 *
 * @param rejectMissing whether missing values and unseen labels will be refused
 * @param thresholdDecimals the most decimals that a threshold may have
 */
public record BinningRules(boolean rejectMissing, OptionalInt thresholdDecimals) {
    public static final BinningRules DEFAULT = new BinningRules(false, OptionalInt.empty());
}
