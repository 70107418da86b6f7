package dev.compileml4j.model.card;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;

/**
 * The rows behind each line of a table, and what follows from their outcomes.
 *
 * @param withheld the lines that have rows but no bad rate, taken together; empty if there are none, or no outcomes
 */
public record TableEvidence(List<LineEvidence> lines, Optional<LineEvidence> withheld) {
    public TableEvidence {
        lines = List.copyOf(lines);
    }

    public long rows() {
        return lines.stream().mapToLong(LineEvidence::rows).sum();
    }

    public boolean hasOutcomes() {
        return withheld.isPresent() || known().findAny().isPresent();
    }

    public boolean isWithheld(LineEvidence line) {
        return withheld.isPresent() && line.rows() > 0 && line.badRate().isEmpty();
    }

    /** Of all the rows. */
    public OptionalDouble badRate() {
        double share = known().mapToDouble(LineEvidence::share).sum();
        double bad = known().mapToDouble(line -> line.share() * line.badRate().orElseThrow())
                .sum();
        return share > 0 ? OptionalDouble.of(bad / share) : OptionalDouble.empty();
    }

    /** The log of a line's share of the good rows over its share of the bad ones, so that higher is safer. */
    public OptionalDouble weightOfEvidence(LineEvidence line) {
        return against(line, badRate().orElse(Double.NaN), TableEvidence::weightOfEvidence);
    }

    /** A line's part of the information value. */
    public OptionalDouble informationValue(LineEvidence line) {
        return informationValue(line, badRate().orElse(Double.NaN));
    }

    /** Of the whole table, in which the withheld lines count as one. */
    public OptionalDouble informationValue() {
        double overall = badRate().orElse(Double.NaN);
        return known().flatMapToDouble(line -> informationValue(line, overall).stream())
                .reduce(Double::sum);
    }

    private static OptionalDouble informationValue(LineEvidence line, double overall) {
        return against(
                line,
                overall,
                (rate, all) -> line.share() * ((1 - rate) / (1 - all) - rate / all) * weightOfEvidence(rate, all));
    }

    private static double weightOfEvidence(double rate, double overall) {
        return StrictMath.log((1 - rate) / rate * overall / (1 - overall));
    }

    private static OptionalDouble against(LineEvidence line, double overall, DoubleBinaryOperator figure) {
        return line.badRate().stream()
                .map(rate -> figure.applyAsDouble(rate, overall))
                .filter(Double::isFinite)
                .findFirst();
    }

    private Stream<LineEvidence> known() {
        return Stream.concat(lines.stream(), withheld.stream())
                .filter(line -> line.badRate().isPresent());
    }
}
