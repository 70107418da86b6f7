package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.EqualRows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Recognises an aggregated table whose counts were given as weights, taken for an input, or left out. */
final class UnstatedCounts {
    private static final int FEWEST_ROWS = 6;

    /** A larger table has enough rows to learn from even so, and would take long to search. */
    private static final int MOST_ROWS = 200_000;

    private UnstatedCounts() {}

    static Optional<Problem> warning(TrainingTable table, double[] flags, EqualRows equal, Optional<String> weight) {
        double bad = Arrays.stream(flags).sum();
        if (table.rows() < FEWEST_ROWS
                || table.rows() > MOST_ROWS
                || Math.min(bad, table.rows() - bad) < table.rows() / 4.0) {
            return Optional.empty();
        }
        if (areCounts(Arrays.stream(table.weights())) && pairUp(equal.firstOfRow(), flags)) {
            return Optional.of(weight.map(UnstatedCounts::ofWeights)
                    .orElseGet(() -> warning("Each row now counts as one case. Name the column of counts with ", "")));
        }
        return table.columns().stream()
                .filter(column -> column instanceof Column.Numbers numbers
                        && areCounts(numbers.values().stream())
                        && pairUp(equal.firstOfRowWithout(column), flags))
                .map(column -> warning(
                                "If column " + Records.quote(column.name()) + " counts each row's cases, name it with ",
                                ", or it is taken for an input and each row for one case")
                        .inColumn(column.name()))
                .findFirst();
    }

    private static Problem ofWeights(String column) {
        return warning(
                        "Weights are no evidence, so the model learns from one case a row, and its PDs may be flat. If column "
                                + Records.quote(column) + " counts each row's cases, name it with ",
                        " instead")
                .inColumn(column);
    }

    private static Problem warning(String before, String after) {
        return CompileCode.LOOKS_AGGREGATED.of(
                Sentence.of("The table looks aggregated: its rows come in pairs of one good and one bad. " + before)
                        .then(Setting.COUNT_COLUMN)
                        .then(after + "."));
    }

    private static boolean areCounts(DoubleStream values) {
        return values.allMatch(value -> value >= 0 && value == Math.rint(value));
    }

    /** Whether no two equal rows have the same outcome, while most rows have a twin with the other. */
    private static boolean pairUp(int[] firstOfRow, double[] flags) {
        BitSet paired = new BitSet();
        for (int row = 0; row < flags.length; row++) {
            int first = firstOfRow[row];
            if (first != row && (flags[first] == flags[row] || paired.get(first))) {
                return false;
            }
            paired.set(first, first != row);
        }
        return 4 * paired.cardinality() >= flags.length;
    }
}
