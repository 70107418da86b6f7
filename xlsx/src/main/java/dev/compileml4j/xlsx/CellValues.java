package dev.compileml4j.xlsx;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.block.UnusableValue;
import dev.compileml4j.data.number.NumberSyntax;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.BitSet;
import java.util.Locale;
import org.apache.poi.ss.usermodel.DateUtil;

/** Turns a stored cell into what a table holds: a number, text, a {@link ScaledNumber} or an {@link UnusableValue}. */
final class CellValues {
    static final String NOT_CALCULATED =
            "was never calculated. Open the workbook in a spreadsheet, recalculate it in full, and save it";

    private static final Sentence NO_RESULT = Sentence.of("is a formula that " + NOT_CALCULATED);
    private static final Sentence ERROR =
            Sentence.of("is a formula's error. Correct it, or leave the cell empty if the value is unknown");
    private static final Sentence NO_DATE =
            Sentence.of("is a number that is formatted as a date, but is none. Correct it, or change its format");

    /** A spreadsheet shows, compares and exports so many digits. Further ones in a result are the noise of binary. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final double EXACT_WHOLE = 1e15;
    private static final int MAX_WHOLE_DIGITS = 40;
    private static final int DAY_AFTER_9999 = 2_958_466;
    private static final int SECONDS_A_DAY = 86_400;

    private final Workbook workbook;
    private final BitSet calculatedColumns;
    private final char decimalMark;

    /**
     * Reads the cells of one sheet.
     *
     * @param calculatedColumns those in which some formula has a result other than 0
     * @param mark the one by which the table's text will be read
     */
    CellValues(Workbook workbook, BitSet calculatedColumns, DecimalMark mark) {
        this.workbook = workbook;
        this.calculatedColumns = calculatedColumns;
        this.decimalMark = mark == DecimalMark.POINT ? '.' : ',';
    }

    Object of(StoredCell cell) {
        String value = cell.value();
        if (cell.isFormulaWithZero() && workbook.asksToBeCalculated() && !calculatedColumns.get(cell.column())) {
            return withoutResult(cell);
        }
        return switch (cell.content()) {
            case NUMBER -> number(cell);
            case TEXT -> value;
            case BOOLEAN -> value.equals("1") ? "TRUE" : value.equals("0") ? "FALSE" : value;
            case ISO_DATE ->
                value.replaceFirst("T00:00:00(\\.0+)?Z?$", "").replace('T', ' ').strip();
            case ERROR -> TextCells.isMissing(value) ? value : new UnusableValue(value, ERROR);
            case NO_RESULT -> withoutResult(cell);
        };
    }

    private static UnusableValue withoutResult(StoredCell cell) {
        return new UnusableValue("=" + cell.formula(), NO_RESULT);
    }

    private Object number(StoredCell cell) {
        String digits = cell.value();
        double stored = NumberSyntax.IMPLIED_POINT.parse(digits.toCharArray(), 0, digits.length());
        if (!Double.isFinite(stored)) {
            return digits;
        }
        NumberDisplay display = workbook.display(cell.style());
        boolean whole = stored == Math.rint(stored);
        if (display instanceof NumberDisplay.Scaled scaled) {
            BigDecimal shown = shown(stored).scaleByPowerOfTen(scaled.powerOfTen());
            return new ScaledNumber(
                    shown.stripTrailingZeros().toPlainString().replace('.', decimalMark) + scaled.unit());
        } else if (display instanceof NumberDisplay.Moment moment) {
            return isInCalendar(stored) ? moment(stored, moment) : new UnusableValue("#" + digits, NO_DATE);
        } else if (display instanceof NumberDisplay.Elapsed) {
            return elapsed(stored);
        } else if (whole && Math.abs(stored) < EXACT_WHOLE) {
            return display instanceof NumberDisplay.Padded padded && stored >= 0
                    ? padded((long) stored, padded.mask())
                    : (Object) (long) stored;
        } else if (digits.length() <= MAX_WHOLE_DIGITS && whole && digits.matches("-?\\d+")) {
            return new BigInteger(digits);
        }
        return cell.formula() == null ? stored : shown(stored).doubleValue();
    }

    private static BigDecimal shown(double stored) {
        return new BigDecimal(stored).round(SHOWN_DIGITS);
    }

    private static boolean isInCalendar(double days) {
        return days >= 0 && days < DAY_AFTER_9999;
    }

    /** A time of day is kept even where the format hides it. */
    private String moment(double days, NumberDisplay.Moment display) {
        LocalDateTime moment = DateUtil.getLocalDateTime(days, workbook.countsFrom1904());
        String time = DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
        if (!display.showsDate() && days < 1) {
            return time;
        }
        boolean midnight = moment.toLocalTime().equals(LocalTime.MIDNIGHT);
        return moment.toLocalDate() + (midnight && !display.showsTime() ? "" : " " + time);
    }

    private static String elapsed(double days) {
        long seconds = Math.round(Math.abs(days) * SECONDS_A_DAY);
        return String.format(
                Locale.ROOT, "%s%d:%02d:%02d", days < 0 ? "-" : "", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    /** The digits fill the mask's zeros from the right, and any that are left over go in front. */
    private static String padded(long code, String mask) {
        String digits = Long.toString(code);
        char[] filled = mask.toCharArray();
        int left = digits.length();
        for (int at = filled.length - 1; at >= 0 && left > 0; at--) {
            if (filled[at] == '0') {
                filled[at] = digits.charAt(--left);
            }
        }
        return digits.substring(0, left) + new String(filled);
    }
}
