package dev.compileml4j.compiler.table;

import static dev.compileml4j.data.date.WrittenDate.MONTH_NAME;
import static dev.compileml4j.data.date.WrittenDate.WEEKDAY;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recognises a column of dates, whether they are written out or counted as numbers. */
final class DateColumns {
    private static final String DAY = "(0?[1-9]|[12]\\d|3[01])";
    private static final String MONTH = "(0?[1-9]|1[0-2])";
    private static final String DD = "(0[1-9]|[12]\\d|3[01])";
    private static final String MM = "(0[1-9]|1[0-2])";
    private static final String YEAR = "((19|20)\\d\\d|9999)";
    private static final String ANY_YEAR = "(" + YEAR + "|\\d\\d)";
    private static final String NTH = DAY + "(st|nd|rd|th|\\.)?";
    private static final String GAP = "(, |[-/ ])?";
    private static final String TIME = "((T|,? +| at |[-:_])\\d\\d?([:.]\\d\\d|\\d{3}).{0,40})?";

    private static final Pattern DATE = Pattern.compile(
            Stream.of(
                            YEAR + "[-/.]" + MONTH + "[-/.]" + DAY,
                            "(" + DAY + "[-/]" + MONTH + "|" + MONTH + "[-/]" + DAY + ")[-/]" + ANY_YEAR,
                            "(" + DAY + "\\. ?" + MONTH + "|" + MONTH + "\\." + DAY + ")\\. ?" + YEAR,
                            DD + "\\." + MM + "\\.\\d\\d",
                            "\\d\\d[-/]" + MM + "[-/]" + DD,
                            YEAR + MM + DD + "(?=\\D)",
                            YEAR + "([-/]" + MONTH + "|M" + MM + ")",
                            MONTH + "[-/]" + YEAR,
                            YEAR + "[- ]?(Q[1-4]|W[0-5]\\d)",
                            "Q[1-4][-/ ]?" + YEAR,
                            YEAR + "\u5e74" + MONTH + "\u6708(" + DAY + "\u65e5)?",
                            NTH + GAP + MONTH_NAME + "(" + GAP + ANY_YEAR + ")?",
                            MONTH_NAME + GAP + "(" + NTH + "(, |[-/ ])+)?'?" + ANY_YEAR,
                            MONTH_NAME + " +" + NTH + "(?= \\d\\d:)",
                            YEAR + GAP + MONTH_NAME + "(" + GAP + DAY + ")?")
                    .collect(Collectors.joining("|", WEEKDAY + "(", ")" + TIME)),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

    /** Has the shape of a date, whether or not it is one. Industry codes such as 47.11.20 have it too. */
    private static final Pattern DATE_SHAPED = Pattern.compile("(?!0000|0001|00[-/.]00)\\d{1,4}([-/.]\\d{1,4}){1,2}");

    private static final double NEARLY_ALL = 0.95;
    private static final int MOST_TEXTS_TRIED = 2000;

    /** Spreadsheets count days from 1900, SAS from 1960 and Unix from 1970. */
    private static final double FIRST_DAY_COUNT = 10_000;

    private static final double LAST_DAY_COUNT = 60_000;
    private static final double FIRST_SECOND_COUNT = 6e8;
    private static final double LAST_SECOND_COUNT = 2.5e9;

    private DateColumns() {}

    static boolean areWritten(List<Spelling> spellings) {
        List<Spelling> tried = spellings.subList(0, Math.min(spellings.size(), MOST_TEXTS_TRIED));
        List<Spelling> dates = tried.stream()
                .filter(text -> DATE.matcher(text.text()).matches())
                .toList();
        if (dates.size() <= tried.size() / 2 && Spelling.rowsOf(dates) <= Spelling.rowsOf(tried) / 2) {
            return false;
        }
        long impossible = tried.stream()
                .map(Spelling::text)
                .filter(text -> DATE_SHAPED.matcher(text).matches()
                        && !DATE.matcher(text).matches())
                .count();
        return dates.size() >= NEARLY_ALL * (dates.size() + impossible);
    }

    /** Such as 20240131 and 202401, or with a name to say so, a count of days or seconds. */
    static boolean areCounted(double[] values, ColumnName name) {
        if (name.suggestsQuantity()) {
            return false;
        }

        double[] dates = withoutNever(values);
        boolean named = name.suggestsDate();
        if (dates.length < (named ? 1 : IdentifierColumns.FEWEST_VALUES)) {
            return false;
        }
        return nearlyAll(
                        dates,
                        value -> isYearMonthDay(value) || isYearMonth(value) || isYearMonthDay(Math.floor(value / 1e6)))
                || (nearlyAll(dates, DateColumns::isDayMonthYear)
                        && (named || Arrays.stream(dates).distinct().count() > NumberColumn.FEW_NUMBERS))
                || (named
                        && nearlyAll(
                                dates,
                                value -> isDayCount(value) || isSecondCount(value) || isSecondCount(value / 1e3)));
    }

    /** Old systems write zero or nines for "never". */
    private static double[] withoutNever(double[] values) {
        double[] dates = new double[values.length];
        int count = 0;
        for (double value : values) {
            if (value > 0 && value != 99_991_231 && value != 99_999_999 && value != 999_999) {
                dates[count++] = value;
            }
        }
        return Arrays.copyOf(dates, count);
    }

    private static boolean nearlyAll(double[] values, DoublePredicate test) {
        int allowed = (int) ((1 - NEARLY_ALL) * values.length);
        for (int at = 0; at < values.length && allowed >= 0; at++) {
            allowed -= test.test(values[at]) ? 0 : 1;
        }
        return allowed >= 0;
    }

    private static boolean isYearMonth(double value) {
        return value == Math.rint(value) && isYear((long) value / 100) && within((long) value % 100, 12);
    }

    private static boolean isYearMonthDay(double value) {
        return value == Math.rint(value) && isYearMonth(Math.floor(value / 100)) && within((long) value % 100, 31);
    }

    /** Or month, day and year. */
    private static boolean isDayMonthYear(double value) {
        long first = (long) value / 1_000_000;
        long second = (long) value / 10_000 % 100;
        return value == Math.rint(value)
                && isYear((long) value % 10_000)
                && within(Math.min(first, second), 12)
                && within(Math.max(first, second), 31);
    }

    private static boolean isDayCount(double value) {
        return value >= FIRST_DAY_COUNT && value <= LAST_DAY_COUNT;
    }

    private static boolean isSecondCount(double value) {
        return value >= FIRST_SECOND_COUNT && value <= LAST_SECOND_COUNT;
    }

    private static boolean isYear(long year) {
        return year >= 1900 && year < 2100;
    }

    private static boolean within(long value, int most) {
        return value >= 1 && value <= most;
    }
}
