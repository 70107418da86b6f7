package dev.compileml4j.governance;

import java.util.List;
import java.util.Map;

/** How one check ended, and why. Immutable. */
public sealed interface Check permits ValidationResult.NumberedCheck {
    /** The checks, in the order of their numbers. */
    enum Kind {
        INTEGRITY("Integrity"),
        RECONCILIATION("Reconciliation"),
        FIDELITY("Fidelity to the source model"),
        BANDS("Band use and resolution"),
        BAD_RATES("Bad rates rise by band"),
        CHURN("Band churn"),
        REASON_STABILITY("Reason stability"),
        REASON_COVERAGE("Reason coverage"),
        MONOTONE_CONSTRAINTS("Monotone constraints"),
        BENCHMARK("Gini against a benchmark"),
        CALIBRATION("Calibration");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        /** From 1. A check keeps its number in later releases. */
        public int number() {
            return List.of(values()).indexOf(this) + 1;
        }

        /** A heading for a reader. */
        public String title() {
            return title;
        }
    }

    /** Only {@link #FAILED} closes the gate, unless validation is strict. */
    enum Status {
        /** It ran and found nothing wrong. */
        PASSED,
        /** It found a fault that is both material and beyond chance, and should stop a deployment. */
        FAILED,
        /** It found something that a reviewer should weigh, or had too little data to tell. */
        ADVISORY,
        /** It did not run, and says nothing about the artifact. */
        SKIPPED
    }

    /** Which check this is. */
    Kind kind();

    /** How it ended. */
    Status status();

    /** A sentence or two for a reader; for a skipped check, what it lacked. */
    String summary();

    /** What was measured and the limits applied, in reading order, by their names in the JSON. All are finite. */
    Map<String, Double> figures();

    /** The bands, features or lines at fault, a sentence or two each. The gravest come first. */
    List<String> findings();
}
