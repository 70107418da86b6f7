package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.learn.Column;
import dev.compileml4j.compiler.metrics.Discrimination;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.runtime.contract.LabelRule;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Warnings about columns that make a model look good in training and fail in use. */
final class Suspicions {
    private static final Pattern IDENTIFIER_NAME =
            Pattern.compile("(?i:(.*[^a-z])?(id|key|no|nr|number|index))|.*[a-z](Id|ID)|(?i:id[^a-z].*)");
    private static final Pattern DATE_NAME = Pattern.compile("(?i)(.*[^a-z])?(date|timestamp)([^a-z].*)?");
    private static final int FEWEST_ROWS = 30;
    private static final int BINS = 64;
    private static final int ROWS_PER_GROUP = 5;
    private static final double GIVEAWAY_GINI = 0.95;
    private static final double GIVEAWAY_PURITY = 0.995;
    private static final double GIVEAWAY_SHARE_OF_BADS = 0.3;

    private Suspicions() {}

    static Optional<String> identifier(Column column) {
        if (column instanceof Column.Labels text
                && text.labels().size() > Math.max(FEWEST_ROWS, text.rows() / ROWS_PER_GROUP)) {
            return Optional.of(warning(column, "looks like an identifier, since few rows share a value"));
        }
        if (!(column instanceof Column.Numbers numbers)) {
            return Optional.empty();
        }
        double[] sorted = sortedPresent(numbers.values());
        if (sorted.length < FEWEST_ROWS || !Arrays.stream(sorted).allMatch(value -> value == Math.rint(value))) {
            return Optional.empty();
        }
        if (Arrays.stream(sorted).allMatch(Suspicions::isCompactDate)
                || (DATE_NAME.matcher(column.name()).matches() && sorted[0] > 10_000)) {
            return Optional.of(warning(column, "looks like a date, which identifies a row and will not recur"));
        }
        long distinct = 1
                + IntStream.range(1, sorted.length)
                        .filter(i -> sorted[i] != sorted[i - 1])
                        .count();
        boolean named = IDENTIFIER_NAME.matcher(column.name()).matches();
        boolean dense = sorted[sorted.length - 1] - sorted[0] < 5.0 * sorted.length;
        boolean inOrder = Arrays.equals(sorted, numbers.values());
        if ((distinct == sorted.length && (dense || inOrder)) || (named && distinct > sorted.length / 2)) {
            return Optional.of(warning(column, "looks like an identifier, since rows have whole numbers of their own"));
        }
        return Optional.empty();
    }

    /** Labels that a reader would take for one category, but that no target could match as one. */
    static Optional<String> lookAlikes(Column column) {
        Map<String, String> firstByLook = new HashMap<>();
        for (String label : column instanceof Column.Labels text ? text.labels() : List.<String>of()) {
            String look = Normalizer.normalize(label, Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("\\p{Pd}", "-")
                    .replaceAll("[\\s\\p{Cf}\\p{Pi}\\p{Pf}'\"]|\\.$", "");
            String first = firstByLook.putIfAbsent(look, label);
            if (first != null && !LabelRule.PLAIN.key(first).equals(LabelRule.PLAIN.key(label))) {
                return Optional.of("Column " + Records.quote(column.name())
                        + " has labels that look alike but count as different categories, such as "
                        + Records.quote(first) + " and " + Records.quote(label)
                        + ". If they mean the same, spell them the same.");
            }
        }
        return Optional.empty();
    }

    /** Either the column alone ranks almost perfectly, or some of its values mark many bad rows and no good ones. */
    static Optional<String> giveaway(Column column, double[] outcomes) {
        int[] groupOfRow = groups(column);
        int groups = Arrays.stream(groupOfRow).max().orElse(0) + 1;
        double[] bad = new double[groups];
        double[] good = new double[groups];
        for (int row = 0; row < outcomes.length; row++) {
            bad[groupOfRow[row]] += outcomes[row];
            good[groupOfRow[row]] += 1 - outcomes[row];
        }
        // A group of a few rows is pure by chance, so those are judged together with the missing values.
        for (int group = 1; group < groups; group++) {
            if (bad[group] + good[group] < ROWS_PER_GROUP) {
                bad[0] += bad[group];
                good[0] += good[group];
                bad[group] = 0;
                good[group] = 0;
            }
        }
        int[] byRisk = IntStream.range(0, groups)
                .boxed()
                .sorted(Comparator.comparingDouble(group -> bad[group] / (bad[group] + good[group])))
                .mapToInt(Integer::intValue)
                .toArray();
        double gini = Discrimination.ofGroups(
                        Arrays.stream(byRisk).mapToDouble(group -> bad[group]).toArray(),
                        Arrays.stream(byRisk).mapToDouble(group -> good[group]).toArray())
                .gini();
        double allBad = Arrays.stream(bad).sum();
        double marked = IntStream.range(0, groups)
                .filter(group -> bad[group] >= GIVEAWAY_PURITY * (bad[group] + good[group]))
                .mapToDouble(group -> bad[group])
                .sum();
        boolean marksBads =
                allBad < outcomes.length / 2.0 && marked >= Math.max(FEWEST_ROWS, GIVEAWAY_SHARE_OF_BADS * allBad);
        if (gini < GIVEAWAY_GINI && !marksBads) {
            return Optional.empty();
        }
        return Optional.of(warning(
                column,
                String.format(
                        Locale.ROOT,
                        "gives the outcome away (a Gini of %.2f on its own): it may leak something that is known only"
                                + " afterwards",
                        gini)));
    }

    /** Group 0 is for missing values. */
    private static int[] groups(Column column) {
        if (column instanceof Column.Labels labels) {
            return Arrays.stream(labels.labelOfRow()).map(label -> label + 1).toArray();
        }
        double[] values = column instanceof Column.Codes codes ? codes.values() : ((Column.Numbers) column).values();
        double[] sorted = sortedPresent(values);
        int step = column instanceof Column.Codes ? 1 : Math.max(2 * ROWS_PER_GROUP, sorted.length / BINS);
        double[] tops = IntStream.range(0, sorted.length / step)
                .mapToDouble(bin -> sorted[bin * step + step - 1])
                .distinct()
                .toArray();
        return Arrays.stream(values)
                .mapToInt(value -> {
                    int found = Arrays.binarySearch(tops, value);
                    return Double.isNaN(value) ? 0 : 1 + (found < 0 ? -found - 1 : found);
                })
                .toArray();
    }

    private static double[] sortedPresent(double[] values) {
        return Arrays.stream(values)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
    }

    /** Such as 20240131. */
    private static boolean isCompactDate(double value) {
        int digits = (int) value;
        int month = digits / 100 % 100;
        int day = digits % 100;
        return value > 19_000_000 && value < 21_000_000 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
    }

    private static String warning(Column column, String predicate) {
        return "Column " + Records.quote(column.name()) + " " + predicate + ". If so, leave it out with --ignore.";
    }
}
