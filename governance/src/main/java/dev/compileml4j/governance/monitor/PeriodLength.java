package dev.compileml4j.governance.monitor;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** How much time a period spans. */
public enum PeriodLength {
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR;

    /** The period of a day. Labels of one length are in time order as text. Weeks are those of ISO 8601. */
    String labelOf(LocalDate day) {
        return switch (this) {
            case DAY -> day.toString();
            case WEEK -> week(day.get(IsoFields.WEEK_BASED_YEAR), day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case MONTH -> YearMonth.from(day).toString();
            case QUARTER -> day.getYear() + "-Q" + day.get(IsoFields.QUARTER_OF_YEAR);
            case YEAR -> String.valueOf(day.getYear());
        };
    }

    static String week(int year, int week) {
        return String.format(Locale.ROOT, "%d-W%02d", year, week);
    }

    /** Whether each period of this length lies within one of the other. */
    boolean fitsIn(PeriodLength longer) {
        return this == longer || (this != WEEK && compareTo(longer) < 0);
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
