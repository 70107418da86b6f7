package dev.compileml4j.data.number;

import dev.compileml4j.data.number.Amount.Sign;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cell such as {@code ($1,200.50)} or {@code 36 months}, taken apart. What its digits are worth depends on the table.
 *
 * @param digits with their marks and no sign; empty for a dash
 * @param unit empty for none
 */
public record AmountText(String digits, Sign sign, String unit) {
    private static final int MAX_LENGTH = 64;
    private static final String PREFIX = "(?:(?<prefix>[A-Z]{0,3}\\p{Sc}|[A-Za-z]{2,3}\\.?)\\h*)?";
    private static final String SUFFIX =
            "(?:(?<gap>\\h*)(?<suffix>[\\p{L}\\p{Sc}%\u2030\u00b0/](?:[\\p{L}\\p{Sc}./ ]*[\\p{L}\\p{Sc}.])?[23\u00b2\u00b3]?))?";

    private static final Pattern NUMBER = Pattern.compile("(?<open>\\(\\h*)?(?<sign>[-+])?" + PREFIX
            + "(?<innerOpen>\\(\\h*)?(?<innerSign>[-+])?"
            + "(?<digits>\\d(?:[\\d.," + NumberSyntax.SPACERS + "]*\\d)?|[.,]\\d+)(?<noCents>[.,]--?)?"
            + "(?<innerClose>\\h*\\))?(?<innerMinus>-(?!\\p{L}))?" + SUFFIX + "(?<close>\\h*\\))?(?<minus>-)?");

    private static final Pattern DASH = Pattern.compile(PREFIX + "[-\u2014]{1,3}" + SUFFIX);

    /** A word apart from the number, or a longer one in small letters, so that {@code 12B} and {@code 4th} are codes. */
    private static final Pattern POSSIBLE_UNIT = Pattern.compile("\\h+\\p{L}{2,}\\.?|\\p{Ll}{3,}|\\h*\\p{Lo}+");

    /** Null for a cell of any other shape. */
    public static @Nullable AmountText of(String cell) {
        if (cell.length() > MAX_LENGTH) {
            return null;
        }
        String text = cell.replace('\u2212', '-').replace('\u2013', '-');
        Matcher number = NUMBER.matcher(text);
        if (number.matches()) {
            return ofNumber(number);
        }
        Matcher dash = DASH.matcher(text);
        String unit = dash.matches() ? unit(dash) : null;
        return unit != null && (unit.isEmpty() || unit.equals("%") || Units.isMoney(unit))
                ? new AmountText("", Sign.NONE, unit)
                : null;
    }

    private static @Nullable AmountText ofNumber(Matcher parts) {
        String unit = unit(parts);
        long opened = count(parts, "open", "innerOpen");
        long trailing = count(parts, "minus", "innerMinus");
        if (unit == null
                || opened != count(parts, "close", "innerClose")
                || opened + trailing + count(parts, "sign", "innerSign") > 1) {
            return null;
        }
        String digits = parts.group("digits");
        String noCents = parts.group("noCents");
        boolean padded = digits.length() > 1 && digits.charAt(0) == '0' && Character.isDigit(digits.charAt(1));
        // CAD001 is a code, and the dash of 12,- stands for no cents.
        if ((padded && parts.group("prefix") != null && digits.chars().allMatch(Character::isDigit))
                || (noCents != null && !Units.isMoney(unit))) {
            return null;
        }
        boolean minus = "-".equals(parts.group("sign")) || "-".equals(parts.group("innerSign"));
        Sign sign = opened + trailing > 0 ? Sign.ACCOUNTING : minus ? Sign.MINUS : Sign.NONE;
        return new AmountText(noCents == null ? digits : digits + noCents.charAt(0) + "00", sign, unit);
    }

    private static long count(Matcher parts, String one, String other) {
        return Stream.of(one, other).filter(group -> parts.group(group) != null).count();
    }

    /** Null if what stands beside the number cannot be a unit. */
    private static @Nullable String unit(Matcher parts) {
        String prefix = parts.group("prefix");
        String suffix = parts.group("suffix");
        if (prefix != null) {
            return !Units.isMoney(prefix) ? null : suffix == null ? prefix : prefix + " " + suffix;
        }
        if (suffix == null) {
            return "";
        }
        return Units.isKnown(suffix)
                        || POSSIBLE_UNIT.matcher(parts.group("gap") + suffix).matches()
                ? suffix
                : null;
    }

    public boolean isDash() {
        return digits.isEmpty();
    }

    /** Money and percents are numbers in any table, and are often written in another convention than the rest. */
    public boolean isMoneyOrPercent() {
        return unit.equals("%") || Units.isMoney(unit);
    }
}
