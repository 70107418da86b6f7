package dev.compileml4j.data.number;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.compileml4j.data.TableSource.DecimalMark;

/**
 * Reads the numbers that fill most tables straight from a file's bytes. Whatever it gives is what {@link
 * NumberSyntax#parse} would, and anything that needs judgement is left to that.
 */
public final class PlainNumber {
    /** Has more digits than any short integer. */
    public static final int NO_SHORT_INTEGER = Integer.MIN_VALUE;

    private static final int EXACT_DIGITS = 15;
    private static final int MOST_DIGITS = 40;
    private static final int DIGITS_OF_A_GROUP = 3;
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final long EACH_BYTE = 0x0101010101010101L;

    private PlainNumber() {}

    /**
     * The integer of up to eight characters that starts in the lowest byte, or {@link #NO_SHORT_INTEGER}. It takes no
     * branch on the length or the sign, since a column's next cell is one that the processor cannot predict.
     */
    public static int shortInteger(long eightBytes, int length) {
        int negative = (int) ((((eightBytes & 0xFF) ^ '-') - 1) >>> 63);
        int count = length - negative;
        // The digits move to the top, so that zeros stand before them and whatever followed the cell falls off.
        long digits = ((eightBytes >>> (8 * negative)) ^ ('0' * EACH_BYTE)) << (8 * (Long.BYTES - count));
        long aboveNine = (digits | (digits + (0x80 - 10) * EACH_BYTE)) & (0x80 * EACH_BYTE);
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        int size = (int) (fours * 10_000 + (fours >>> 32));
        // Below zero if there is no digit, if there are too many, or for -0, which an int cannot hold.
        int misfit = (count - 1) | (Long.BYTES - length) | (size - negative);
        return aboveNine == 0 && misfit >= 0 ? (size ^ -negative) + negative : NO_SHORT_INTEGER;
    }

    /** The value of a cell that is digits, with perhaps a minus sign and the table's decimal mark; otherwise NaN. */
    public static double read(byte[] bytes, int start, int end, NumberSyntax syntax) {
        boolean negative = bytes[start] == '-';
        boolean point = syntax.mark() == DecimalMark.POINT;
        byte mark = (byte) (point ? '.' : ',');
        int first = negative ? start + 1 : start;
        int markAt = -1;
        long digits = 0;
        for (int at = first; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (bytes[at] == mark && markAt < 0) {
                markAt = at;
            } else {
                return Double.NaN;
            }
        }
        int count = markAt < 0 ? end - first : end - first - 1;
        int decimals = markAt < 0 ? 0 : end - markAt - 1;
        if (count == 0 || (decimals == DIGITS_OF_A_GROUP && syntax.basis() == NumberSyntax.Basis.UNSETTLED)) {
            return Double.NaN;
        }
        if (count > EXACT_DIGITS) {
            return point && count <= MOST_DIGITS ? JavaDoubleParser.parseDouble(bytes, start, end - start) : Double.NaN;
        }
        // Both are exact as doubles, so their quotient is the double nearest to the decimal.
        double size = digits / POWERS_OF_TEN[decimals];
        return negative ? -size : size;
    }
}
