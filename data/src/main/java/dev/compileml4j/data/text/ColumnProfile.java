package dev.compileml4j.data.text;

import dev.compileml4j.data.block.TextCells;
import java.util.List;

/** What one column of the records so far looks like, for comparing a row that may be no record. */
final class ColumnProfile {
    /** How a figure stands to those above it. */
    enum Match {
        /** It is their sum, and could hardly be so by chance. */
        CLEAR_SUM,
        /** It is their sum, but so is 3 after 1 and 2. */
        SUM,
        /** A row of totals might have it, and so might a record: their mean, their count, or a sum of zeros. */
        NEUTRAL,
        /** It is over twice as large as any of them. */
        BEYOND,
        ORDINARY
    }

    private final FigureSums withPoint = new FigureSums('.');
    private final FigureSums withComma = new FigureSums(',');
    private long figures;
    private long texts;
    private long gaps;
    private int mostWords;

    /** Takes a cell that stands for {@code weight} records. */
    void add(TextCells rows, int cell, int weight) {
        if (rows.isGap(cell)) {
            gaps++;
            return;
        }
        double byPoint = rows.figure(cell, '.');
        double byComma = rows.hasPointOrComma(cell) ? rows.figure(cell, ',') : byPoint;
        withPoint.add(byPoint, weight);
        withComma.add(byComma, weight);
        if (!Double.isNaN(byPoint) || !Double.isNaN(byComma)) {
            figures++;
        } else {
            texts++;
            mostWords = Math.max(mostWords, rows.words(cell));
        }
    }

    boolean holdsFigures() {
        return figures > 4 * texts;
    }

    boolean isNeverEmpty() {
        return gaps == 0 && figures + texts > 0;
    }

    boolean isSeldomEmpty() {
        return figures + texts > 9 * gaps;
    }

    /** Whether a text of so many words is plainly none of this column's values. */
    boolean isTooWordy(int words) {
        boolean singleWords = holdsFigures() || (mostWords == 1 && texts >= FigureSums.MANY);
        return figures + texts + gaps > 0 && words > (singleWords ? 1 : mostWords + 1);
    }

    /** The best match under either decimal mark, for a cell that is a figure. */
    Match match(TextCells rows, int cell, boolean sampled) {
        Match best = Match.ORDINARY;
        for (FigureSums reading : List.of(withPoint, withComma)) {
            if (reading.read == Math.max(withPoint.read, withComma.read)) {
                Match match = reading.match(rows, cell, sampled);
                best = match.compareTo(best) < 0 ? match : best;
            }
        }
        return best;
    }

    /** The column's figures under one decimal mark. */
    private static final class FigureSums {
        private static final int MANY = 5;
        private static final int CLEAR_DIGITS = 4;
        private static final double ROUNDING = 1e-4;

        private final char mark;
        private long read;
        private long count;
        private long nonzero;
        private double sum;
        private double largest;

        FigureSums(char mark) {
            this.mark = mark;
        }

        void add(double value, int weight) {
            if (Double.isFinite(value)) {
                read++;
                count += weight;
                nonzero += value == 0 ? 0 : 1;
                sum += weight * value;
                largest = Math.max(largest, Math.abs(value));
            }
        }

        Match match(TextCells rows, int cell, boolean sampled) {
            double value = rows.figure(cell, mark);
            if (!Double.isFinite(value)) {
                return Match.ORDINARY;
            }
            boolean beyond = Math.abs(value) > 2 * largest;
            if (sampled) {
                // The sum is an estimate, but of so many records that no one of them comes near it.
                if (Math.abs(value) > 4 * largest && value / sum > 0.5 && value / sum < 2) {
                    return Match.CLEAR_SUM;
                }
            } else if (Math.abs(value - sum) <= ROUNDING * Math.abs(value)) {
                // A code such as 999999999 dwarfs the rest, so that its next use would pass for the sum.
                if (sum == 0 || Math.abs(Math.abs(value) - largest) <= 2 * ROUNDING * largest) {
                    return Match.NEUTRAL;
                }
                boolean clear = (beyond && nonzero >= MANY) || significantDigits(rows.text(cell)) >= CLEAR_DIGITS;
                return clear ? Match.CLEAR_SUM : Match.SUM;
            }
            if (value == count || Math.abs(value - sum / count) <= 0.01 * Math.abs(value)) {
                return Match.NEUTRAL;
            }
            return beyond ? Match.BEYOND : Match.ORDINARY;
        }

        private static int significantDigits(String figure) {
            return figure.replaceAll("\\D", "").replaceAll("^0+|0+$", "").length();
        }
    }
}
