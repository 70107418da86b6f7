package dev.compileml4j.runtime.spec;

import java.util.List;

/** The table from latent score to probability of default. */
public record Calibration(Mode mode, List<Long> fMicro, List<Long> pdPpm) {
    /** A probability of 1. */
    public static final int PPM = 1_000_000;

    public enum Mode {
        LINEAR,
        STEP;

        public String spelling() {
            return this == LINEAR ? "linear_int" : "step";
        }
    }

    public Calibration {
        fMicro = List.copyOf(fMicro);
        pdPpm = List.copyOf(pdPpm);
    }
}
