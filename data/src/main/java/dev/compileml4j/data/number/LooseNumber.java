package dev.compileml4j.data.number;

import static dev.compileml4j.data.number.NumberSyntax.isDigit;

/**
 * A generous reading of a cell as a figure, whatever sign, unit or grouping it has. It serves only to tell records from
 * headers and totals, before the table's decimal mark is known. No value that is scored comes from here.
 */
public final class LooseNumber {
    private static final int CURRENCY_CODE_LENGTH = 3;
    private static final int LONGEST_EXPONENT = "e+308".length();

    private LooseNumber() {}

    /** Whether the text is a figure with no word or code for its unit, as a name such as "30 days" has. */
    public static boolean isBare(String text) {
        return text.chars().noneMatch(c -> Character.isLetter(c) && c != 'e' && c != 'E') && !Double.isNaN(read(text));
    }

    /** The approximate value under either decimal mark, or NaN. */
    public static double read(String text) {
        double value = read(text.toCharArray(), 0, text.length(), '.');
        return Double.isNaN(value) ? read(text.toCharArray(), 0, text.length(), ',') : value;
    }

    /** The approximate value of the characters under this decimal mark, or NaN if they are no figure. */
    public static double read(char[] chars, int start, int end, char mark) {
        int at = startsWithCurrencyCode(chars, start, end) ? start + CURRENCY_CODE_LENGTH : start;
        boolean negative = false;
        for (; at < end && !isDigit(chars[at]) && chars[at] != mark; at++) {
            if (!isDecoration(chars[at])) {
                return Double.NaN;
            }
            negative |= chars[at] == '-' || chars[at] == '(' || chars[at] == '\u2212';
        }
        double digits = 0;
        double divisor = 1;
        boolean fraction = false;
        boolean anyDigit = false;
        for (; at < end; at++) {
            if (isDigit(chars[at])) {
                digits = digits * 10 + (chars[at] - '0');
                divisor *= fraction ? 10 : 1;
                anyDigit = true;
            } else if (chars[at] == mark && !fraction) {
                fraction = true;
            } else if (fraction || !startsGroup(chars, at, end)) {
                break;
            }
        }
        double value = anyDigit ? digits / divisor * factor(chars, at, end) : Double.NaN;
        return negative ? -value : value;
    }

    /** What follows the digits, as a factor: an exponent, a trailing minus or a unit. NaN for anything else. */
    private static double factor(char[] chars, int start, int end) {
        if (start == end) {
            return 1;
        }
        if ((chars[start] == 'e' || chars[start] == 'E') && start + 1 < end) {
            boolean exponent = end - start <= LONGEST_EXPONENT && isDigit(chars[end - 1]);
            return exponent ? Math.pow(10, read(chars, start + 1, end, '.')) : Double.NaN;
        }
        int at = start;
        while (at < end && isDecoration(chars[at])) {
            at++;
        }
        while (at < end && chars[start] == ' ' && Character.isLetter(chars[at])) {
            at++;
        }
        if (at < end) {
            return Double.NaN;
        }
        return chars[end - 1] == '-' ? -1 : 1;
    }

    private static boolean startsGroup(char[] chars, int at, int end) {
        int after = at + 1;
        while (after < end && isDigit(chars[after])) {
            after++;
        }
        return after - at == 4 && ".,' \u00a0\u202f\u2019".indexOf(chars[at]) >= 0;
    }

    private static boolean startsWithCurrencyCode(char[] chars, int start, int end) {
        return end - start > CURRENCY_CODE_LENGTH
                && chars[start + CURRENCY_CODE_LENGTH] == ' '
                && Character.isUpperCase(chars[start])
                && Character.isUpperCase(chars[start + 1])
                && Character.isUpperCase(chars[start + 2]);
    }

    private static boolean isDecoration(char c) {
        return "+-()% \u00a0\u2212".indexOf(c) >= 0 || Character.getType(c) == Character.CURRENCY_SYMBOL;
    }
}
