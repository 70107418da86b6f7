package dev.compileml4j.governance.cutoffs;

import java.util.Locale;

/** The weighted figures at a cutoff, in the order in which every form of output gives them. */
public enum CutoffMeasure {
    APPROVAL_RATE("Approved"),
    BAD_RATE("Bad rate"),
    BADS_CAUGHT("Bads caught"),
    MEAN_PD("Mean PD"),
    APPROVED_EXPOSURE("Exposure"),
    EXPECTED_LOSS("Expected loss"),
    OBSERVED_LOSS("Observed loss");

    private final String heading;

    CutoffMeasure(String heading) {
        this.heading = heading;
    }

    /** For a person. */
    public String heading() {
        return heading;
    }

    /** In JSON and CSV. */
    public String field() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it is in the exposure's unit. The others are shares. */
    public boolean isAmount() {
        return this == APPROVED_EXPOSURE || this == EXPECTED_LOSS || this == OBSERVED_LOSS;
    }

    /** Whether it is observed, and not predicted. */
    public boolean needsOutcomes() {
        return this == BAD_RATE || this == BADS_CAUGHT || this == OBSERVED_LOSS;
    }
}
