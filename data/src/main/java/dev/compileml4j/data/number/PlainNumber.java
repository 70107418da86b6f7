package dev.compileml4j.data.number;

import static dev.compileml4j.data.number.EightBytes.EACH;
import static dev.compileml4j.data.number.EightBytes.TOP_BITS;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.compileml4j.data.TableSource.DecimalMark;

/**
 * Reads the numbers that fill most tables straight from a file's bytes. Whatever it gives is what {@link
 * NumberSyntax#parse} would, and anything that needs judgement is left to that.
 */
public final class PlainNumber {
    private static final int EXACT_DIGITS = 15;
    private static final int MOST_DIGITS = 40;
    private static final int DIGITS_OF_A_GROUP = 3;
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private PlainNumber() {}

    /** The integer of up to eight characters that starts in the lowest byte; NaN for any other cell. */
    public static double shortInteger(long eightBytes, int length) {
        long negative = (((eightBytes & 0xFF) ^ '-') - 1) >> 63;
        // A minus sign becomes a zero, and the digits move to the top, so that whatever followed the cell falls off.
        long digits = (eightBytes ^ ('0' * EACH) ^ (negative & ('-' ^ '0'))) << (-8 * length);
        boolean allDigits = ((digits | (digits + (0x80 - 10) * EACH)) & TOP_BITS) == 0;
        // Neighbours are joined into pairs, fours and then all eight, with no branch on the length.
        long pairs = ((digits * (10 * 0x100 + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (100 * 0x10000 + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        int signed = (int) (((fours * (10_000 * 0x100000000L + 1)) >>> 32) + negative);
        // The size less one is below zero for a lone minus sign, and for -0, which an int cannot hold.
        return allDigits && length > 0 && length <= Long.BYTES && signed >= 0 ? signed ^ (int) negative : Double.NaN;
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
