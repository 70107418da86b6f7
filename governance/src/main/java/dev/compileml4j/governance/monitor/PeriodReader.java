package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.date.WrittenDate;
import dev.compileml4j.data.date.WrittenDate.Reading;
import java.time.LocalDate;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Tells the period of each cell of a column. A date such as 03/04/2024 has a period under each way of reading it, until
 * a later cell rules that way out. Labels that are no dates have the one reading {@link Reading#COUNT}.
 */
final class PeriodReader {
    private static final int MOST_REMEMBERED = 10_000;
    private static final Pattern SHORT_PARTS = Pattern.compile("\\d\\d?\\D+\\d\\d?\\D+\\d\\d");
    private static final Pattern ONLY_DIGITS_AND_MARKS = Pattern.compile("\\d+([-/. ]+\\d+)+");
    private static final String ADVICE = ". Write periods alike, such as 2024-01-31, 2024-01 or 2024Q1";

    /** Seconds since 1970, or a finer unit down to nanoseconds. */
    private static final Pattern EPOCH_COUNT = Pattern.compile("\\d{9,19}(\\.\\d+)?");

    private static final String EPOCH_ADVICE = ". If it counts the time since 1970, write it as a date, such as"
            + " 2024-01-31. In pandas, pass date_format=\"iso\" to to_json";

    private final Header header;
    private final int column;
    private final Optional<PeriodLength> stated;
    private final Map<String, Map<Reading, String>> remembered = new HashMap<>();
    private final Map<Reading, Set<Integer>> years = new EnumMap<>(Reading.class);

    /** For two readings, a cell that they put in different periods. */
    private final Map<Set<Reading>, String> disputed = new HashMap<>();

    private final Set<Reading> possible = EnumSet.allOf(Reading.class);
    private Optional<PeriodLength> length = Optional.empty();

    /** The last cell that ruled out a reading. */
    private String example = "";

    PeriodReader(Header header, int column, Optional<PeriodLength> stated) {
        this.header = header;
        this.column = column;
        this.stated = stated;
    }

    /** The readings that fit every cell so far. */
    Set<Reading> possible() {
        return possible;
    }

    /** The cell's period under each of the readings that are then {@link #possible}, and perhaps others. */
    Map<Reading, String> periodsOf(String cell) {
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.clear();
        }
        // Only a long cell can hold a time of day, and the search for one is slow.
        return remembered.computeIfAbsent(cell.length() > 10 ? WrittenDate.withoutTime(cell) : cell, this::read);
    }

    private Map<Reading, String> read(String text) {
        WrittenDate date = WrittenDate.of(text);
        Set<Reading> fitting = readings(date);
        if (Collections.disjoint(possible, fitting)) {
            throw mixed(text);
        }
        if (possible.retainAll(fitting)) {
            example = text;
        }
        if (possible.contains(Reading.COUNT)) {
            requireLabel(text);
            return Map.of(Reading.COUNT, text);
        }
        PeriodLength own = lengthOf(text);
        PeriodLength wanted = wanted(own, text);
        Map<Reading, String> periods = new EnumMap<>(Reading.class);
        for (Reading reading : List.copyOf(possible)) {
            LocalDate day = LocalDate.ofEpochDay((long) date.place(reading));
            periods.forEach((other, period) -> {
                if (!period.equals(wanted.labelOf(day))) {
                    disputed.putIfAbsent(Set.of(other, reading), text);
                }
            });
            periods.put(reading, own == PeriodLength.WEEK ? numberedWeek(day) : wanted.labelOf(day));
            Set<Integer> met = years.computeIfAbsent(reading, unused -> new HashSet<>());
            met.add(day.getYear());
            if (met.size() >= WrittenDate.MANY_YEARS && possible.size() > 1) {
                possible.remove(reading);
            }
        }
        return periods;
    }

    /** A date that starts with its year or names its month leaves no doubt, so one reading stands for all. */
    private static Set<Reading> readings(WrittenDate date) {
        if (date.places().isEmpty()) {
            return Set.of(Reading.COUNT);
        }
        boolean plain =
                date.places().size() == 3 && !SHORT_PARTS.matcher(date.text()).matches();
        return plain ? Set.of(Reading.YEAR_FIRST) : date.places().keySet();
    }

    private void requireLabel(String text) {
        boolean looksDated = WrittenDate.of(text).places().isEmpty()
                && ONLY_DIGITS_AND_MARKS.matcher(text).matches();
        if (looksDated
                || (PeriodOrder.namesAMonth(text) && !PeriodOrder.numbers(text).isEmpty())) {
            throw refusal("has " + Records.quote(text) + ", which is no date, or whose year is not clear" + ADVICE);
        }
        if (stated.isPresent() && !(stated.get() == PeriodLength.YEAR && text.matches("\\d{4}"))) {
            throw cannotGroup(text, "no date", EPOCH_COUNT.matcher(text).matches() ? EPOCH_ADVICE : ADVICE);
        }
    }

    private static PeriodLength lengthOf(String date) {
        List<String> words = PeriodOrder.words(date);
        if (words.contains("q")) {
            return PeriodLength.QUARTER;
        } else if (words.contains("w")) {
            return PeriodLength.WEEK;
        }
        List<String> numbers = PeriodOrder.numbers(date.replaceFirst("\\.0+$", ""));
        boolean hasDay = numbers.size() + (PeriodOrder.namesAMonth(date) ? 1 : 0) > 2
                || numbers.get(0).length() > 6;
        return hasDay ? PeriodLength.DAY : PeriodLength.MONTH;
    }

    private PeriodLength wanted(PeriodLength own, String text) {
        PeriodLength wanted = stated.orElse(own == PeriodLength.DAY ? PeriodLength.MONTH : own);
        if (!own.fitsIn(wanted)) {
            throw cannotGroup(text, "a " + own.word(), "");
        }
        if (length.isPresent() && length.get() != wanted) {
            throw mixed(text);
        }
        length = Optional.of(wanted);
        return wanted;
    }

    /** {@link WrittenDate} counts a numbered week in sevens from 1 January, so week 0 starts in the year before. */
    private static String numberedWeek(LocalDate start) {
        return start.getDayOfYear() % 7 == 1
                ? PeriodLength.week(start.getYear(), start.getDayOfYear() / 7 + 1)
                : PeriodLength.week(start.getYear() + 1, 0);
    }

    /** The one reading of the whole column. Refuses a column whose periods depend on which is meant. */
    Reading settled() {
        Reading first = possible.iterator().next();
        for (Reading other : possible) {
            String cell = other == first ? null : disputed.get(Set.of(first, other));
            if (cell != null) {
                throw refusal("has dates such as " + Records.quote(cell) + " that can be read " + first.words() + " or "
                        + other.words() + ", and the periods depend on which. Write them as 2024-01-31");
            }
        }
        return first;
    }

    /** The periods of the {@link #settled} reading in time order. They are given in the order in which they were met. */
    List<String> inOrder(List<String> periods, Consumer<Problem> warnings) {
        if (settled() != Reading.COUNT) {
            return periods.stream().sorted().toList();
        }
        if (PeriodOrder.mayCrossAYear(periods)) {
            throw refusal("has " + Records.quote(periods)
                    + ", which may run into a new year, so their order is not clear. Add the year to each");
        }
        return PeriodOrder.of(periods).orElseGet(() -> {
            warnings.accept(
                    problem(
                            MonitorCode.PERIODS_UNORDERED,
                            Sentence.of(
                                    "has labels that tell no time, so they are listed in the order in which they first appear")));
            return periods;
        });
    }

    private TableException mixed(String text) {
        return refusal("is written in more than one way, as in " + Records.quote(example) + " and "
                + Records.quote(text) + ADVICE);
    }

    private TableException cannotGroup(String text, String what, String advice) {
        Sentence fault = Sentence.of("has " + Records.quote(text) + ", which is " + what + " and cannot be grouped by ")
                .then(Setting.PERIOD, stated.orElseThrow())
                .then(advice);
        return new TableException(problem(MonitorCode.UNCLEAR_PERIODS, fault));
    }

    private TableException refusal(String fault) {
        return new TableException(problem(MonitorCode.UNCLEAR_PERIODS, Sentence.of(fault)));
    }

    /** The predicate follows the column's name. */
    Problem problem(MonitorCode code, Sentence predicate) {
        String name = header.name(column);
        return header.problem(
                code,
                name,
                Sentence.of("the period column " + Records.quote(name) + " ").then(predicate));
    }
}
