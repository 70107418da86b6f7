package dev.compileml4j.runtime.spec;

import java.util.List;

/** The table from latent score to probability of default. */
public record Calibration(Mode mode, List<Long> fMicro, List<Long> pdPpm) {
    /** A probability of 1. */
    public static final int PPM = 1_000_000;

    public enum Mode {
        LINEAR("linear_int"),
        STEP("step");

        private final String spelling;

        Mode(String spelling) {
            this.spelling = spelling;
        }

        public String spelling() {
            return spelling;
        }
    }

    public Calibration {
        fMicro = List.copyOf(fMicro);
        pdPpm = List.copyOf(pdPpm);
    }

    /** The table that gives the same integers as having none. */
    public static Calibration identity(long microScale) {
        return new Calibration(Mode.LINEAR, List.of(0L, microScale), List.of(0L, (long) PPM));
    }
}
