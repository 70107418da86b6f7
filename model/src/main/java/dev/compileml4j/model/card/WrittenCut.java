package dev.compileml4j.model.card;

import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.InputPrecision;
import java.math.BigDecimal;

/**
 * A cut as its model's maker would write it: "under 2", and not "up to 1.999999940395355".
 *
 * @param strict whether the number itself lies above the cut
 * @param afterRounding whether it parts the values as the cut does only once they are rounded to float32
 */
record WrittenCut(double number, boolean strict, boolean afterRounding) {
    /** A cut with no more digits is shown as it is. */
    private static final int READABLE_DIGITS = 10;

    /** Of a finite cut, which is the greatest number on its lower side. */
    static WrittenCut of(double cut) {
        if (digits(cut) <= READABLE_DIGITS) {
            return new WrittenCut(cut, false, false);
        }
        if (digits(Math.nextUp(cut)) <= READABLE_DIGITS) {
            return new WrittenCut(Math.nextUp(cut) + 0.0, true, false);
        }
        float below = (float) cut;
        float above = Math.nextUp(below);
        if (!Float.isFinite(below) || !Float.isFinite(above) || InputPrecision.FLOAT32.fold(below) != cut) {
            return new WrittenCut(cut, false, false);
        }
        double upTo = ShortestDouble.decimalOf(below) + 0.0;
        double under = ShortestDouble.decimalOf(above) + 0.0;
        return digits(under) < digits(upTo) ? new WrittenCut(under, true, true) : new WrittenCut(upTo, false, true);
    }

    private static int digits(double number) {
        if (number == 0 || Double.isInfinite(number)) {
            return number == 0 ? 0 : Integer.MAX_VALUE;
        }
        return new BigDecimal(ShortestDouble.toString(number))
                .stripTrailingZeros()
                .precision();
    }
}
