package dev.compileml4j.runtime.spec;

import java.util.Locale;

/** Whether inputs are rounded to binary32 before they are compared. */
public enum InputPrecision {
    FLOAT64,
    FLOAT32;

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The T for which {@code x <= T} exactly when x, rounded to this precision, is at most the threshold. Never -0. */
    public double fold(double threshold) {
        if (this == FLOAT64) {
            return threshold + 0.0;
        }
        float nearest = (float) threshold;
        float below = nearest <= threshold ? nearest : Math.nextDown(nearest);
        double midpoint = (widen(below) + widen(Math.nextUp(below))) / 2;
        boolean tieRoundsDown = (Float.floatToRawIntBits(below) & 1) == 0;
        return tieRoundsDown ? midpoint : Math.nextDown(midpoint);
    }

    /** Rounding treats an infinity as the next power of two. */
    private static double widen(float value) {
        return Float.isInfinite(value) ? Math.copySign(0x1p128, value) : value;
    }
}
