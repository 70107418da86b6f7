package dev.compileml4j.runtime;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A row's score, band and probability of default. A higher score means a higher risk. Immutable, and equal by value. */
public sealed interface Score permits GradedScore {
    /** The sum of the trees, which may lie outside the latent range. */
    long rawMicro();

    /** The raw score, clamped to between 0 and the artifact's {@code micro_scale}. */
    long latentMicro();

    /** The score on the display scale, usually 0 to 1,000. */
    long latentInt();

    /** The lender's points, higher for safer and possibly negative. Empty unless the artifact {@link Artifact#hasPoints}. */
    OptionalLong points();

    /** Approve, refer or decline. Empty unless the artifact has a {@link Artifact#policy}. */
    Optional<Action> action();

    /** The band's position in {@link Artifact#bandLabels}. */
    int bandIndex();

    /** The band's label. */
    String band();

    /** The calibrated probability of default, in parts per million. */
    int pdPpm();

    /** {@link #pdPpm} as a fraction, for display. */
    double pd();

    /** Which of a record's inputs were missing, unseen or out of range. It is empty for numeric features. */
    Unusual unusual();

    /** The unseen columns of {@link #unusual}. */
    List<String> unseenCategories();
}
