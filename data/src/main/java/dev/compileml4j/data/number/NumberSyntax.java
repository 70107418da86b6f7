package dev.compileml4j.data.number;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which texts are numbers in one table, and why the others are not.
 *
 * @param dash what the user says that a dash means
 */
public record NumberSyntax(DecimalMark mark, Basis basis, Optional<Dash> dash) {
    /** How the decimal mark came to be known, which decides the fate of {@code 1,234} and {@code 1.234}. */
    public enum Basis {
        /** The user named it, so the other mark separates thousands. */
        STATED,
        /** The delimiter or other cells imply it. The other mark before three digits stays ambiguous. */
        IMPLIED,
        /** Nothing implies it, or cells disagree. Either mark before three digits is ambiguous. */
        UNSETTLED
    }

    private static final int MAX_LENGTH = 1100; // the exact decimal expansion of any double is shorter
    private static final int EXACT_DIGITS = 15;
    static final String SPACERS = " '\u00a0\u202f\u2009\u2019";
    private static final Pattern THOUSANDS_OR_FRACTION = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern POINT_GROUPED = grouped(',', '.');
    private static final Pattern COMMA_GROUPED = grouped('.', ',');

    public static final NumberSyntax UNKNOWN = new NumberSyntax(DecimalMark.POINT, Basis.UNSETTLED);
    public static final NumberSyntax IMPLIED_POINT = new NumberSyntax(DecimalMark.POINT, Basis.IMPLIED);

    public NumberSyntax(DecimalMark mark, Basis basis) {
        this(mark, basis, Optional.empty());
    }

    public static NumberSyntax stated(DecimalMark mark) {
        return new NumberSyntax(mark, Basis.STATED);
    }

    public NumberSyntax withDash(Optional<Dash> stated) {
        return new NumberSyntax(mark, basis, stated);
    }

    private static Pattern grouped(char group, char mark) {
        return Pattern.compile(
                "[+-]?[1-9]\\d{0,2}([" + group + SPACERS + "])\\d{3}(?:\\1\\d{3})*(?:[" + mark + "]\\d*)?");
    }

    /** The value of a trimmed cell, or NaN if it is empty or not a number beyond doubt. */
    public double parse(String cell) {
        return cell.isEmpty() ? Double.NaN : parse(cell.toCharArray(), 0, cell.length());
    }

    /** The value of a trimmed, non-empty cell, or NaN if it is not a number beyond doubt. */
    public double parse(char[] chars, int start, int end) {
        boolean negative = chars[start] == '-';
        int firstDigit = negative ? start + 1 : start;
        int at = firstDigit;
        long whole = 0;
        while (at < end && isDigit(chars[at])) {
            whole = whole * 10 + (chars[at++] - '0');
        }
        if (at == end && at > firstDigit && at - firstDigit <= EXACT_DIGITS) {
            return negative ? -(double) whole : (double) whole;
        }
        if (end - start > MAX_LENGTH) {
            return Double.NaN;
        }
        if (mark == DecimalMark.POINT && basis != Basis.UNSETTLED && isPlain(chars, start, end, '.')) {
            return finite(JavaDoubleParser.parseDouble(chars, start, end - start));
        }
        return mayBeNumber(chars[start]) ? parseUnusual(tidy(new String(chars, start, end - start))) : Double.NaN;
    }

    private double parseUnusual(String text) {
        if (isAmbiguous(text)) {
            return Double.NaN;
        }
        String plain = plain(text, ownMark());
        if (plain != null) {
            return finite(JavaDoubleParser.parseDouble(plain));
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> Double.NaN;
        };
    }

    /** An ambiguous number has one mark, which is either the decimal one or stands between thousands. */
    private static String reading(String ambiguous, char decimalMark) {
        return ambiguous.indexOf(decimalMark) < 0 ? ambiguous.replaceAll("[.,]", "") : ambiguous.replace(',', '.');
    }

    /** Why a cell that {@link #parse} refused still looks meant as a number, with the remedy; null for mere text. */
    @Nullable
    public Sentence doubt(String cell) {
        if (cell.length() > MAX_LENGTH || !(mayBeNumber(cell.charAt(0)) || isDecoration(cell.charAt(0)))) {
            return null;
        }
        String text = tidy(cell);
        if (isAmbiguous(text)) {
            return Sentence.of("is ambiguous: it is " + reading(text, '.') + " with ")
                    .then(Setting.DECIMAL_MARK, DecimalMark.POINT)
                    .then(", and " + reading(text, ',') + " with ")
                    .then(Setting.DECIMAL_MARK, DecimalMark.COMMA)
                    .then(". Give the one that is right");
        }
        if (plain(text, ownMark()) != null) {
            return Sentence.of("is too large for a 64-bit floating-point number. Correct it, or write inf");
        }
        if (plain(text, otherMark()) != null) {
            boolean point = mark == DecimalMark.POINT;
            String own = point ? "point" : "comma";
            String other = point ? "comma" : "point";
            return Sentence.of("has a decimal " + other + ", but the table is read with a decimal " + own
                            + ". Use one mark throughout, and if it is the " + other + ", pass ")
                    .then(Setting.DECIMAL_MARK, point ? DecimalMark.COMMA : DecimalMark.POINT);
        }
        AmountText amount = AmountText.of(text);
        if (amount != null && (amount.isMoneyOrPercent() || amount.sign() == Amount.Sign.ACCOUNTING)) {
            return Sentence.of("is formatted as money or a percentage. Save the column as plain numbers");
        }
        return null;
    }

    /** The decimal mark that this cell proves, being a number with that mark and none with the other. */
    public static @Nullable DecimalMark proves(String cell) {
        if (cell.length() > MAX_LENGTH) {
            return null;
        }
        String text = tidy(cell);
        boolean point = text.indexOf('.') >= 0 && plain(text, '.') != null;
        boolean comma = text.indexOf(',') >= 0 && plain(text, ',') != null;
        if (point == comma || hasThreeDigitTail(text)) {
            return null;
        }
        return point ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    private boolean isAmbiguous(String text) {
        return basis != Basis.STATED
                && (basis == Basis.UNSETTLED || text.indexOf(otherMark()) >= 0)
                && hasThreeDigitTail(text);
    }

    public static boolean hasThreeDigitTail(String text) {
        return text.length() >= 5
                && !isDigit(text.charAt(text.length() - 4))
                && THOUSANDS_OR_FRACTION.matcher(text).matches();
    }

    /** The text with a decimal point and no grouping, or null if it is no number under this mark. */
    private static @Nullable String plain(String text, char mark) {
        if (isPlain(text.toCharArray(), 0, text.length(), mark)) {
            return text.replace(mark, '.');
        }
        var grouped = (mark == '.' ? POINT_GROUPED : COMMA_GROUPED).matcher(text);
        return grouped.matches() ? text.replace(grouped.group(1), "").replace(mark, '.') : null;
    }

    /** Screens for sign, digits, mark and exponent, since the parser would also take {@code 1d} and {@code 0x1p3}. */
    private static boolean isPlain(char[] chars, int start, int end, char mark) {
        int whole = skipSign(chars, start, end);
        int at = skipDigits(chars, whole, end);
        int digits = at - whole;
        if (at < end && chars[at] == mark) {
            int fraction = at + 1;
            at = skipDigits(chars, fraction, end);
            digits += at - fraction;
        }
        if (digits > 0 && at < end && (chars[at] == 'e' || chars[at] == 'E')) {
            int exponent = skipSign(chars, at + 1, end);
            return exponent < end && skipDigits(chars, exponent, end) == end;
        }
        return digits > 0 && at == end;
    }

    private static int skipSign(char[] chars, int at, int end) {
        return at < end && (chars[at] == '-' || chars[at] == '+') ? at + 1 : at;
    }

    private static int skipDigits(char[] chars, int from, int end) {
        int at = from;
        while (at < end && isDigit(chars[at])) {
            at++;
        }
        return at;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Whether a number's text in UTF-8 can start with this byte. */
    public static boolean mayStartNumber(byte first) {
        return first < 0 || mayBeNumber((char) first);
    }

    private static boolean mayBeNumber(char first) {
        return isDigit(first) || "+-.,iI\u2212".indexOf(first) >= 0;
    }

    private static boolean isDecoration(char first) {
        return first == '(' || Character.getType(first) == Character.CURRENCY_SYMBOL;
    }

    /** Word processors and Nordic locales write the typographic minus sign. */
    private static String tidy(String text) {
        return text.replace('\u2212', '-');
    }

    private static double finite(double value) {
        return Double.isInfinite(value) ? Double.NaN : value;
    }

    private char ownMark() {
        return mark == DecimalMark.POINT ? '.' : ',';
    }

    private char otherMark() {
        return mark == DecimalMark.POINT ? ',' : '.';
    }
}
