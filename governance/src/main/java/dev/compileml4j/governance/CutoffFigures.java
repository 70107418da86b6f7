package dev.compileml4j.governance;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What happens if every score under one cutoff is approved. All but the count of rows is weighted. A figure is empty if
 * the table lacks its column, or if it has no rows to be measured on. Immutable.
 */
public sealed interface CutoffFigures permits FiguresOnCurve {
    /** The lowest {@code latent_int} that is declined. */
    long cutoff();

    /** The lowest points that are not declined, if the artifact has points. */
    OptionalLong cutoffPoints();

    /** The band whose lower edge the cutoff is. It is declined, with all the riskier ones. */
    Optional<String> band();

    /** The number of rows that are approved, whatever their weights. */
    long approvedRows();

    /** The share of all rows that are approved. */
    double approvalRate();

    /** The share of bad rows among the approved ones that have an outcome. */
    OptionalDouble badRate();

    /** The share of all bad rows that are declined. */
    OptionalDouble badsCaught();

    /** The mean PD of the approved rows. */
    OptionalDouble meanPd();

    /** The sum of the approved rows' exposures. */
    OptionalDouble approvedExposure();

    /** The sum over the approved rows of PD, times exposure, times the loss given default. */
    OptionalDouble expectedLoss();

    /** The exposure of the approved rows that went bad, times the loss given default. */
    OptionalDouble observedLoss();
}
