package dev.compileml4j.data.date;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A date as a cell spells it, with each way in which it can be read. Only the whole column can tell which is meant.
 *
 * @param places by reading, a number that grows with time: for a calendar's date, its day from 1970
 */
public record WrittenDate(String text, Map<Reading, Double> places) {
    /** A date that names its month, or starts with a year of four digits, is the same under the first three. */
    public enum Reading {
        DAY_FIRST("day first"),
        MONTH_FIRST("month first"),
        YEAR_FIRST("year first"),
        COUNT("as a count of days, seconds or periods");

        private final String words;

        Reading(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** A pattern, in lower case. */
    public static final String MONTH_NAME =
            "(jan(uary?)?|feb(ruary?)?|mar(ch)?|apr(il)?|ma[yi]|jun[ei]?|jul[yi]?|aug(ust)?"
                    + "|sep(t|tember)?|o[ck]t(ober)?|nov(ember)?|de[cz](ember)?|m\u00e4rz?|mrz|ene|abr|ago|dic)\\.?";

    public static final String WEEKDAY = "((mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?";

    /** Days of the month that are misread as years give at least so many different years, and real loans seldom do. */
    public static final int MANY_YEARS = 28;

    private static final Pattern TIME = Pattern.compile(
            "(?i)(?<=\\d|\\d\u65e5)((T|,? +| at |[-:_])\\d\\d?(:\\d\\d|\\.\\d\\d\\.\\d\\d)|T\\d{4}).*?(?<year> (19|20)\\d\\d)?$");

    private static final Pattern FILLER =
            Pattern.compile("^" + WEEKDAY + "|(?<=\\d)(st|nd|rd|th)\\b|[-/.,'\\s\u5e74\u6708\u65e5]");
    private static final Pattern TOKEN = Pattern.compile("\\d+|[^\\d ]+");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,19}(\\.\\d+)?");
    private static final Pattern MONTH_WORD = Pattern.compile(MONTH_NAME);

    /** How each month's name starts, in the languages of {@link #MONTH_NAME}. */
    private static final List<Pattern> MONTH_STARTS = Stream.of(
                    "ja|en", "f", "mar|m\u00e4|mr", "ap|ab", "ma[yi]", "jun", "jul", "au|ag", "s", "o", "n", "d")
            .map(Pattern::compile)
            .toList();

    /** A year of two digits is of this century if it is below this one, as in POSIX. */
    private static final int PIVOT_YEAR = 69;

    private static final int LONGEST_TEXT = 80;

    public static String withoutTime(String cell) {
        return cell.length() > LONGEST_TEXT ? cell : TIME.matcher(cell).replaceFirst("${year}");
    }

    /** It has no reading if the text is no date. */
    public static WrittenDate of(String text) {
        Map<Reading, Double> places = new EnumMap<>(Reading.class);
        if (NUMBER.matcher(text).matches()) {
            readNumber(text, places);
        } else if (text.length() <= LONGEST_TEXT && !text.startsWith("-")) {
            readParts(text, places);
        }
        return new WrittenDate(text, places);
    }

    /** Counts of days have at most five digits and counts of seconds at least nine, so those between are calendar dates. */
    private static void readNumber(String text, Map<Reading, Double> places) {
        String digits = text.replaceFirst("\\.0+$", "");
        if (!digits.matches("\\d{6,8}")) {
            places.put(Reading.COUNT, Double.parseDouble(digits));
        } else if (digits.length() == 6) {
            everyWay(day(digits.substring(0, 4), digits.substring(4), "1"), places);
            everyWay(day(digits.substring(2), digits.substring(0, 2), "1"), places);
        } else {
            String full = digits.length() == 7 ? "0" + digits : digits;
            readNumbers(List.of(full.substring(0, 4), full.substring(4, 6), full.substring(6)), places);
            readNumbers(List.of(full.substring(0, 2), full.substring(2, 4), full.substring(4)), places);
        }
    }

    private static void readParts(String text, Map<Reading, Double> places) {
        String bare = FILLER.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ");
        List<String> tokens =
                TOKEN.matcher(bare).results().map(MatchResult::group).toList();
        List<String> numbers =
                tokens.stream().filter(token -> token.matches("\\d{1,4}")).toList();
        List<String> words =
                tokens.stream().filter(token -> !numbers.contains(token)).toList();
        if (tokens.size() == 1 && tokens.get(0).matches("\\d{8}")) {
            readNumber(tokens.get(0), places);
        } else if (words.isEmpty()) {
            readNumbers(numbers, places);
        } else if (words.size() == 1 && numbers.size() == 2) {
            boolean yearLeads = numbers.get(0).length() == 4;
            everyWay(named(numbers.get(yearLeads ? 0 : 1), words.get(0), numbers.get(yearLeads ? 1 : 0)), places);
        } else if (words.size() == 1
                && numbers.size() == 1
                && MONTH_WORD.matcher(words.get(0)).matches()) {
            // "15-Dec" may be a day without its year.
            boolean isYear = numbers.get(0).length() == 4 || tokens.get(0).equals(words.get(0));
            everyWay(isYear ? named(numbers.get(0), words.get(0), "1") : OptionalDouble.empty(), places);
        }
    }

    private static void readNumbers(List<String> parts, Map<Reading, Double> places) {
        if (parts.size() == 2 && (parts.get(0).length() == 4 || parts.get(1).length() == 4)) {
            int year = parts.get(0).length() == 4 ? 0 : 1;
            everyWay(day(parts.get(year), parts.get(1 - year), "1"), places);
        } else if (parts.size() == 3 && parts.get(0).length() == 4) {
            everyWay(day(parts.get(0), parts.get(1), parts.get(2)), places);
        } else if (parts.size() == 3) {
            day(parts.get(2), parts.get(1), parts.get(0)).ifPresent(day -> places.put(Reading.DAY_FIRST, day));
            day(parts.get(2), parts.get(0), parts.get(1)).ifPresent(day -> places.put(Reading.MONTH_FIRST, day));
            day(parts.get(0), parts.get(1), parts.get(2)).ifPresent(day -> places.put(Reading.YEAR_FIRST, day));
        }
    }

    /** The word is a month's name, or the letter of a quarter, a month or a week. */
    private static OptionalDouble named(String year, String word, String number) {
        int nth = Integer.parseInt(number);
        return switch (word) {
            case "q" -> day(year, String.valueOf(3 * nth - 2), "1");
            case "m" -> day(year, number, "1");
            case "w" ->
                day(year, "1", "1").stream()
                        .filter(first -> nth <= 53)
                        .map(first -> first + 7 * (nth - 1))
                        .findFirst();
            default ->
                monthOf(word).stream()
                        .mapToObj(month -> day(year, String.valueOf(month), number))
                        .findFirst()
                        .orElse(OptionalDouble.empty());
        };
    }

    /** From 1, for a month's name in lower case. */
    public static OptionalInt monthOf(String word) {
        return IntStream.rangeClosed(1, MONTH_STARTS.size())
                .filter(month -> MONTH_WORD.matcher(word).matches()
                        && MONTH_STARTS.get(month - 1).matcher(word).lookingAt())
                .findFirst();
    }

    /** Empty for a day that no calendar has, and for a stand-in such as 9999-12-31. */
    private static OptionalDouble day(String year, String month, String day) {
        int given = Integer.parseInt(year);
        int full = year.length() == 2 ? given + (given < PIVOT_YEAR ? 2000 : 1900) : given;
        try {
            LocalDate date = LocalDate.of(full, Integer.parseInt(month), Integer.parseInt(day));
            return full >= 1900 && full < 2100 ? OptionalDouble.of((double) date.toEpochDay()) : OptionalDouble.empty();
        } catch (DateTimeException impossible) {
            return OptionalDouble.empty();
        }
    }

    private static void everyWay(OptionalDouble day, Map<Reading, Double> places) {
        day.ifPresent(known -> Stream.of(Reading.DAY_FIRST, Reading.MONTH_FIRST, Reading.YEAR_FIRST)
                .forEach(reading -> places.put(reading, known)));
    }

    public boolean fits(Reading reading) {
        return places.containsKey(reading);
    }

    public double place(Reading reading) {
        return Objects.requireNonNull(places.get(reading));
    }
}
