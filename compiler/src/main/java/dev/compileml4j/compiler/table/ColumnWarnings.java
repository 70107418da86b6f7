package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.ranking.Discrimination;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.ranking.RankedRows;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.Sampling;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Warnings about columns that make a model look good in training and fail in use. */
final class ColumnWarnings {
    private static final int FEWEST_ROWS = 30;
    private static final int BINS = 64;
    private static final int ROWS_PER_GROUP = 5;
    private static final double GIVEAWAY_GINI = 0.95;
    private static final double GIVEAWAY_PURITY = 0.995;
    private static final double GIVEAWAY_SHARE_OF_BADS = 0.3;

    private ColumnWarnings() {}

    /** The cases that are too uncertain to leave the column out for. */
    static Optional<Problem> identifier(Column column, Sampling sampling) {
        String sign;
        if (column instanceof Column.Labels text && areMostlyRare(text, sampling)) {
            sign = "most rows have a label that is too rare to learn from, and count as \"other\"";
        } else if (column instanceof Column.Numbers numbers && countUp(numbers)) {
            sign = "its whole numbers rise from row to row";
        } else {
            return Optional.empty();
        }
        return Optional.of(warning(CompileCode.POSSIBLE_IDENTIFIER, column, "may be an identifier, since " + sign));
    }

    private static boolean areMostlyRare(Column.Labels column, Sampling sampling) {
        long[] rows = casesOfLabels(column, sampling);
        LongStream rare = Arrays.stream(rows).filter(count -> count < Column.FEWEST_ROWS_OF_A_LABEL);
        return rows.length > FEWEST_ROWS && rare.sum() > Arrays.stream(rows).sum() / 2;
    }

    private static boolean countUp(Column.Numbers column) {
        return column.form().unit().isEmpty()
                && column.rows() >= FEWEST_ROWS
                && riseInWholeSteps(column.values().stream().iterator())
                && !new ColumnName(column.name()).suggestsQuantity();
    }

    private static boolean riseInWholeSteps(PrimitiveIterator.OfDouble values) {
        for (double previous = values.nextDouble(); values.hasNext(); ) {
            double value = values.nextDouble();
            if (!(value > previous && value == Math.rint(value))) {
                return false;
            }
            previous = value;
        }
        return true;
    }

    /** Labels that a reader would take for one category, but that no target could match as one. A rare one is not named. */
    static Optional<Problem> lookAlikes(Column column, Sampling sampling) {
        if (!(column instanceof Column.Labels text)) {
            return Optional.empty();
        }
        long[] rows = casesOfLabels(text, sampling);
        IntFunction<String> shown = label -> rows[label] < Column.FEWEST_ROWS_OF_A_LABEL
                ? "a rare one"
                : Records.quote(text.labels().get(label));
        Map<String, Integer> firstByLook = new HashMap<>();
        for (int label = 0; label < rows.length; label++) {
            String look = Normalizer.normalize(text.labels().get(label), Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("\\p{Pd}", "-")
                    .replaceAll("[\\s\\p{Cf}\\p{Pi}\\p{Pf}'\"]|\\.$", "");
            Integer first = firstByLook.putIfAbsent(look, label);
            if (first != null && rows[first] + rows[label] >= Column.FEWEST_ROWS_OF_A_LABEL) {
                return Optional.of(CompileCode.LABELS_LOOK_ALIKE
                        .of("Column " + Records.quote(column.name())
                                + " has labels that look alike but count as different categories, such as "
                                + shown.apply(first) + " and " + shown.apply(label)
                                + ". If they mean the same, spell them the same.")
                        .inColumn(column.name()));
            }
        }
        return Optional.empty();
    }

    private static long[] casesOfLabels(Column.Labels column, Sampling sampling) {
        double[] cases = new double[column.labels().size()];
        IntStream.range(0, column.rows())
                .filter(row -> column.labelOfRow()[row] != Column.Labels.MISSING)
                .forEach(row -> cases[column.labelOfRow()[row]] += sampling.cases()[row]);
        return Arrays.stream(cases).mapToLong(Math::round).toArray();
    }

    /** Either the column alone ranks almost perfectly, or some of its values mark many bad rows and no good ones. */
    static Optional<Problem> giveaway(Column column, double[] outcomes, Sampling sampling) {
        OutcomeTable table = outcomesByGroup(groups(column), outcomes, sampling.cases());
        List<OutcomeCounts> byRisk = table.cells().stream()
                .sorted(Comparator.comparingDouble(OutcomeCounts::badRate))
                .toList();
        double gini = Discrimination.ofGroups(
                        byRisk.stream().mapToDouble(OutcomeCounts::badWeight).toArray(),
                        byRisk.stream().mapToDouble(OutcomeCounts::goodWeight).toArray())
                .gini();
        long allBad = table.total().bads();
        long marked = byRisk.stream()
                .filter(group -> group.badWeight() >= GIVEAWAY_PURITY * group.weight())
                .mapToLong(OutcomeCounts::bads)
                .sum();
        boolean marksBads =
                marked >= Math.max(FEWEST_ROWS, GIVEAWAY_SHARE_OF_BADS * allBad) && allBad < sampling.allCases() / 2;
        if (gini < GIVEAWAY_GINI && !marksBads) {
            return Optional.empty();
        }
        String giveaway = String.format(Locale.ROOT, "gives the outcome away (a Gini of %.2f on its own)", gini);
        String cause = ": it may leak something that is known only afterwards";
        return Optional.of(warning(CompileCode.OUTCOME_GIVEN_AWAY, column, giveaway + cause));
    }

    private static OutcomeTable outcomesByGroup(int[] groupOfRow, double[] outcomes, double[] cases) {
        double[] rows = casesByGroup(groupOfRow, cases);
        OutcomeTable table = new OutcomeTable(rows.length);
        for (int row = 0; row < outcomes.length; row++) {
            // A group of a few rows is pure by chance, so those are judged together with the missing values.
            table.add(rows[groupOfRow[row]] < ROWS_PER_GROUP ? 0 : groupOfRow[row], outcomes[row], cases[row]);
        }
        return table;
    }

    private static double[] casesByGroup(int[] groupOfRow, double[] cases) {
        int last = 0;
        for (int group : groupOfRow) {
            last = Math.max(last, group);
        }
        double[] sums = new double[last + 1];
        for (int row = 0; row < cases.length; row++) {
            sums[groupOfRow[row]] += cases[row];
        }
        return sums;
    }

    /** Group 0 is for missing values. */
    private static int[] groups(Column column) {
        if (column instanceof Column.Labels labels) {
            return Arrays.stream(labels.labelOfRow()).map(label -> label + 1).toArray();
        }
        RankedRows ranked = new RankedRows(Column.numbersOf(column).toArray());
        DistinctValues distinct = ranked.distinct();
        int step = column instanceof Column.Codes ? 1 : Math.max(2 * ROWS_PER_GROUP, distinct.allRows() / BINS);
        // A group ends with the value at which the rows reach another multiple of the step.
        int[] groupOfRank = new int[distinct.size()];
        int group = 1;
        int rowsToGo = step;
        for (int rank = 0; rank < groupOfRank.length; rank++) {
            groupOfRank[rank] = group;
            rowsToGo -= distinct.rows(rank);
            if (rowsToGo <= 0) {
                group++;
                rowsToGo = step + rowsToGo % step;
            }
        }
        int[] groupOfRow = new int[column.rows()];
        for (int row = 0; row < groupOfRow.length; row++) {
            groupOfRow[row] = ranked.rank(row) == RankedRows.NONE ? 0 : groupOfRank[ranked.rank(row)];
        }
        return groupOfRow;
    }

    private static Problem warning(CompileCode code, Column column, String predicate) {
        String words = "Column " + Records.quote(column.name()) + " " + predicate + ". If so, leave it out with ";
        return code.of(Sentence.of(words).then(Setting.IGNORE).then(".")).inColumn(column.name());
    }
}
