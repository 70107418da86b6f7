package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.date.WrittenDate;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Puts periods that are no dates in order: months without a year, numbers, and labels such as P2 or H1 2024. */
final class PeriodOrder {
    private static final int MONTHS = 12;
    private static final Pattern WORD = Pattern.compile("\\p{L}+");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** Not 2024.10 or 10.2024, which are a year and a month. */
    private static final Pattern NUMBER = Pattern.compile("-?(\\d+(\\.0+)?|\\d{1,3}\\.\\d{1,3})");

    private PeriodOrder() {}

    /** Empty if the labels tell no order. */
    static Optional<List<String>> of(List<String> labels) {
        return comparator(labels)
                .map(order -> labels.stream()
                        .sorted(order.thenComparing(Comparator.naturalOrder()))
                        .toList());
    }

    private static Optional<Comparator<String>> comparator(List<String> labels) {
        if (labels.stream().allMatch(label -> month(label).isPresent())) {
            return Optional.of(Comparator.comparingInt(label -> month(label).orElseThrow()));
        } else if (labels.stream().allMatch(NUMBER.asMatchPredicate())) {
            return Optional.of(Comparator.comparing(BigDecimal::new));
        }
        boolean alike = labels.stream().map(PeriodOrder::words).distinct().count() == 1;
        return alike ? Optional.of(Comparator.comparing(PeriodOrder::yearFirst, Arrays::compare)) : Optional.empty();
    }

    /** As Nov, Dec, Jan do: the months lie closer together if the year turns among them. */
    static boolean mayCrossAYear(List<String> labels) {
        if (labels.isEmpty() || !labels.stream().allMatch(label -> month(label).isPresent())) {
            return false;
        }
        int[] months = labels.stream()
                .mapToInt(label -> month(label).orElseThrow())
                .sorted()
                .toArray();
        int overNewYear = months[0] + MONTHS - months[months.length - 1];
        return IntStream.range(1, months.length).anyMatch(next -> months[next] - months[next - 1] > overNewYear);
    }

    private static double[] yearFirst(String label) {
        return numbers(label).stream()
                .sorted(Comparator.comparing(digits -> digits.length() != 4))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static OptionalInt month(String label) {
        return WrittenDate.monthOf(label.toLowerCase(Locale.ROOT));
    }

    static boolean namesAMonth(String label) {
        return words(label).stream().anyMatch(word -> month(word).isPresent());
    }

    /** In lower case. */
    static List<String> words(String label) {
        return WORD.matcher(label.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    static List<String> numbers(String label) {
        return DIGITS.matcher(label).results().map(MatchResult::group).toList();
    }
}
