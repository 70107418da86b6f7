package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** What a {@link Backtest} found. A figure that is not defined, or lacks its input, is empty. Immutable. */
public sealed interface BacktestFigures permits BacktestResult {
    /** A sentence for each test whose p-value is under the significance level. */
    List<String> findings();

    /** A sentence for each test that could not be made, with the reason. */
    List<String> skipped();

    /** Of the whole portfolio. It is small when the PD is too low. */
    OptionalDouble jeffreysPValue();

    /** By the label of each grade that has outcomes, from the safest. */
    Map<String, Double> jeffreysPValues();

    /** Of the grades, with a tie as half. */
    OptionalDouble auc();

    /** Small when the AUC has fallen since development. */
    OptionalDouble aucPValue();

    /** How far the downgraded customers moved, up to 1. */
    OptionalDouble upperBandwidth();

    /** How far the upgraded customers moved, up to 1. */
    OptionalDouble lowerBandwidth();

    /** The share of a grade's customers who ended in another. Grades are positions in the artifact's band labels. */
    OptionalDouble migrationShare(int from, int to);

    /** Small when that share is larger than its neighbour's towards the diagonal. */
    OptionalDouble migrationPValue(int from, int to);

    /** From 0 for equal grades to 1 when one has every customer. */
    OptionalDouble herfindahlIndex();

    /** Small when the grades are more concentrated than at development. */
    OptionalDouble concentrationPValue();

    /** What the user should know about how the tables were read. */
    List<String> warnings();

    /** The same warnings as data, each with its code and its place. */
    List<Problem> problems();

    /** The columns for which deciding would refuse a table. Empty for a sound feed. */
    List<BrokenColumn> brokenFeed();

    /** What {@code compileml backtest} writes to a file. */
    String toJson();

    /** The verdict and the tables, for a person. */
    String toText();
}
