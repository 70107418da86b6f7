package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a current population differs from a reference one, as an artifact sees them. Immutable. */
public sealed interface Drift permits DriftResult {
    /** The verdict, in a sentence or two. */
    String summary();

    /** The changes that are both material and beyond chance, from the most serious. Empty if all is well. */
    List<DriftAlert> alerts();

    /** All the current rows together. */
    DriftSlice overall();

    /** In time order; empty without a period column. */
    List<DriftSlice> periods();

    /** In the order of their names; empty without a segment column. */
    List<DriftSlice> segments();

    /** Each segment in each period that has rows of it; empty without both columns. */
    List<DriftSlice> periodSegments();

    /** The reference's Gini, if it is known. Its bounds are NaN where the artifact records none. */
    Optional<Estimate> referenceGini();

    /** The artifact that scored both tables. */
    String artifactHash();

    /** The population stability index over the artifact's bands. By convention under 0.1 is stable, and over 0.25 a large shift. */
    double bandPsi();

    /** The population stability index of each feature, by name, in scoring order. */
    Map<String, Double> featurePsi();

    /** The current mean raw score less the reference one, on the display scale. Positive is towards more risk. NaN against an artifact that does not record its mean score. */
    double shiftPoints();

    /** That shift split by feature, from the largest part in either direction. Trees deeper than 2 leave a remainder. */
    Map<String, Double> featureShiftPoints();

    /** The share of the reference rows that are approved; empty without a cutoff or a policy. */
    Optional<Estimate> referenceApprovalRate();

    /** The same for the current rows. */
    Optional<Estimate> currentApprovalRate();

    /** What the user should know about how the tables were read. */
    List<String> warnings();

    /** The same warnings as data, each with its code and its place. */
    List<Problem> problems();

    /** The columns for which deciding would refuse a table. Each has a warning too. Empty for a sound feed. */
    List<BrokenColumn> brokenFeed();

    /** What {@code compileml monitor} prints: these figures, and the bins, ranks, rates of unusual values and calibration. */
    String toJson();

    /** The verdict and the main figures, as tables for a terminal. */
    String toText();
}
