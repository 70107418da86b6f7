package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How the groups in one column fare when a score under the cutoff is approved. This is evidence, not a certificate of
 * fairness or of compliance. Immutable. Each map is by the group's name, with ranges from the lowest and other groups from the largest.
 */
public sealed interface GroupComparison permits ComparisonResult {
    /** The artifact that scored the table. */
    String artifactHash();

    /** The name of the group that the others are compared with. */
    String referenceGroup();

    /** Whether the artifact reads the group column. */
    boolean groupIsModelInput();

    /** The share of each group's rows that are approved. */
    Map<String, Estimate> approvalRates();

    /** Each other group's approval rate over the reference group's; empty if nobody in that group is approved. */
    Map<String, Estimate> adverseImpactRatios();

    /** Each other group's mean raw score less the reference group's, on the display scale, split by feature. */
    Map<String, Map<String, Double>> featureGapPoints();

    /** The column whose weights every figure uses. Empty if each row counts once. */
    Optional<String> weightColumn();

    /** The screens for proxies: of the group column, and then of each prohibited column that the table has. */
    List<ProxyScreen> proxyScreens();

    /** The age-62 rule, if a column was named for it or one input is plainly an age. */
    Optional<AgeRule> ageRule();

    /** What the user should know about the groups, the cutoff and how the table was read. */
    List<String> warnings();

    /** The same warnings as data, each with its code and its place. */
    List<Problem> problems();

    /** The columns for which deciding would refuse a table. Each has a warning too. Empty for a sound feed. */
    List<BrokenColumn> brokenFeed();

    /** What {@code compileml fairness} prints: these figures, and the error rates, calibration and reasons. */
    String toJson();

    /** The verdict and the main tables, for a person. */
    String toText();
}
