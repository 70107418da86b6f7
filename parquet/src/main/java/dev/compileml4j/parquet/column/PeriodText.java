package dev.compileml4j.parquet.column;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** Spells the periods of pandas as it does. Each is stored as a count of its kind from 1970. */
final class PeriodText {
    private static final int FIRST_YEAR = 1970;
    private static final LocalDateTime START = LocalDate.EPOCH.atStartOfDay();
    private static final List<String> LAST_DAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");

    /** Week 0 ends on the Sunday so many days before 1970, or in the six days after that. */
    private static final int DAYS_FROM_SUNDAY_TO_1970 = 4;

    private PeriodText() {}

    /** Nothing for a frequency that is not read. A period of several units, as in {@code 2M}, is spelt as its first. */
    static Optional<LongFunction<String>> of(String frequency) {
        String[] parts = frequency.replaceFirst("^\\d+", "").split("-", 2);
        int lastDay = parts.length == 1 ? 0 : LAST_DAYS.indexOf(parts[1]);
        // The second spellings are those of pandas before 2.2.
        return switch (parts[0]) {
            case "Y", "A" -> Optional.of(count -> Long.toString(FIRST_YEAR + count));
            case "Q" ->
                Optional.of(count -> (FIRST_YEAR + Math.floorDiv(count, 4)) + "Q" + (Math.floorMod(count, 4) + 1));
            case "M" ->
                Optional.of(count -> YearMonth.from(START).plusMonths(count).toString());
            case "W" -> lastDay < 0 ? Optional.empty() : Optional.of(count -> week(count, lastDay));
            case "D" -> Optional.of(count -> LocalDate.ofEpochDay(count).toString());
            case "h", "H" -> Optional.of(count -> minute(START.plusHours(count)));
            case "min", "T" -> Optional.of(count -> minute(START.plusMinutes(count)));
            case "s", "S" -> Optional.of(PeriodText::second);
            default -> Optional.empty();
        };
    }

    private static String week(long count, int lastDay) {
        LocalDate end = LocalDate.EPOCH.plusWeeks(count).plusDays(lastDay - DAYS_FROM_SUNDAY_TO_1970);
        return end.minusDays(6) + "/" + end;
    }

    private static String minute(LocalDateTime start) {
        return start.toString().replace('T', ' ');
    }

    private static String second(long count) {
        return minute(START.plusSeconds(count)) + (count % 60 == 0 ? ":00" : "");
    }
}
