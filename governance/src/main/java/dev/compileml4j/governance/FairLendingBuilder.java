package dev.compileml4j.governance;

/**
 * The options of fair lending that {@link Fairness} and {@link Report} share.
 *
 * @param <B> the builder itself
 */
public interface FairLendingBuilder<B> {
    /** Makes groups of ranges of the group column. A value on a cut is in the range above it, so 62 is in "62 and over". */
    B groupCuts(double... risingCuts);

    /** Gives each of these codes a group apart from the ranges. Those that the artifact records for an input have one already. */
    B groupSpecialValues(double... codes);

    /** The strength, over 0 and at most 1, from which an input is flagged as a proxy. By default, 0.3. */
    B proxyThreshold(double strength);

    /** The applicant's age in years, for the {@link AgeRule}. By default, the one input that is plainly an age. */
    B ageColumn(String column);

    /** The least age that an applicant can have. By default, 18. */
    B leastAge(int years);
}
