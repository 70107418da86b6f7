package dev.compileml4j.model.card;

/**
 * What one row of a table adds to the counts.
 *
 * @param rows 1, unless it is aggregated
 * @param people those whom it stands for: its rows, or its share of one person among copies or a customer's rows
 * @param weight that of all its rows
 */
public record CountedRow(long rows, double people, double weight, boolean bad) {
    /** One person. */
    public static CountedRow single(double weight, boolean bad) {
        return new CountedRow(1, 1, weight, bad);
    }
}
