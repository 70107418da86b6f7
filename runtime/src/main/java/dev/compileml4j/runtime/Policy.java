package dev.compileml4j.runtime;

/** The cutoffs that are sealed into an artifact. Immutable. */
public sealed interface Policy permits SealedPolicy {
    /** The lowest {@link Score#latentInt} that is declined. */
    long cutoff();

    /** The lowest {@link Score#latentInt} that is not approved. Without a referral zone, it is the cutoff. */
    long referFrom();

    /** The most reasons in a notice: four, or five if the policy names a column to add. */
    int noticeRanks();

    /** The action at a {@link Score#latentInt}. */
    Action actionAt(long latentInt);
}
