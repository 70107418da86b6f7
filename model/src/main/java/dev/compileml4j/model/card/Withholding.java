package dev.compileml4j.model.card;

import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Chooses the lines of one table whose bad rates are not shown, so that the rest give away nobody's outcome.
 *
 * <p>A line is withheld if it has few people, or few of either outcome. "Few" includes one as well as none, or else
 * being withheld would itself say that a large line is all bad or all good. Anyone can subtract the other lines from the
 * total, so the withheld lines form one pool, which takes in the smallest sound lines until it is safe to show too.
 */
public final class Withholding {
    /** The fewest people whose outcomes may be told together. */
    static final int LEAST_PEOPLE = 10;
    /** The parts of a person that its copies hold need not add up to exactly 1. */
    static final double SLACK = 1e-6;

    private static final double MILLION = 1e6;
    private static final int LEAST_OF_EACH_OUTCOME = 2;
    /** More than of a line, so that the rule for a line cannot be used to split a pool. */
    private static final int LEAST_OF_EACH_IN_POOL = 5;
    /** Against a line whose weight is nearly all one person's. */
    private static final int LEAST_EFFECTIVE_PEOPLE = 4;

    private final List<LineOutcomes> lines;
    private final BitSet withheld = new BitSet();
    private LineOutcomes pool = LineOutcomes.NONE;

    public Withholding(List<LineOutcomes> lines) {
        this.lines = List.copyOf(lines);
        for (int line = 0; line < lines.size(); line++) {
            if (lines.get(line).rows() > 0 && !isSound(lines.get(line), LEAST_OF_EACH_OUTCOME)) {
                addToPool(line);
            }
        }
        if (!withheld.isEmpty()) {
            withholdAnother(line -> true);
        }
    }

    private static boolean isSound(LineOutcomes line, int leastOfEach) {
        return line.people() + SLACK >= LEAST_PEOPLE
                && Math.min(line.badPeople(), line.people() - line.badPeople()) + SLACK >= leastOfEach
                && line.weighted().effectiveRows() >= LEAST_EFFECTIVE_PEOPLE;
    }

    /** Withholds the smallest of these lines that is still shown, and as many others as the pool then needs. */
    void withholdAnother(IntPredicate among) {
        smallestShown(among).ifPresent(this::addToPool);
        while (withheld.cardinality() < 2 || !isSound(pool, LEAST_OF_EACH_IN_POOL)) {
            Optional<Integer> next = smallestShown(line -> true);
            if (next.isEmpty()) {
                return;
            }
            addToPool(next.get());
        }
    }

    Optional<Integer> smallestShown(IntPredicate among) {
        return IntStream.range(0, lines.size())
                .filter(line -> isShown(line) && among.test(line))
                .boxed()
                .min(Comparator.comparingDouble(this::people));
    }

    private void addToPool(int line) {
        withheld.set(line);
        pool = pool.plus(lines.get(line));
    }

    int size() {
        return lines.size();
    }

    double people(int line) {
        return lines.get(line).people();
    }

    boolean isShown(int line) {
        return people(line) > 0 && !withheld.get(line);
    }

    /** The lines, with NaN for the bad weight of each that is withheld. */
    public List<OutcomeCounts> shown() {
        return IntStream.range(0, lines.size())
                .mapToObj(line -> {
                    OutcomeCounts all = lines.get(line).weighted();
                    return withheld.get(line)
                            ? new OutcomeCounts(all.rows(), all.weight(), all.squaredWeight(), Double.NaN)
                            : all;
                })
                .toList();
    }

    /** To six decimals, as an artifact records it. */
    TableEvidence evidence(boolean hasOutcomes) {
        double weight =
                lines.stream().mapToDouble(line -> line.weighted().weight()).reduce(0, Double::sum);
        boolean pooled = hasOutcomes && !withheld.isEmpty();
        List<LineEvidence> each = new ArrayList<>();
        for (LineOutcomes line : lines) {
            // A weight often follows the outcome, so withheld lines divide the pool's by their rows.
            double own = pooled && withheld.get(each.size())
                    ? pool.weighted().weight() * (double) line.rows() / (double) pool.rows()
                    : line.weighted().weight();
            each.add(new LineEvidence(
                    line.rows(), fraction(own, weight), badRate(line, hasOutcomes && isShown(each.size()))));
        }
        LineEvidence together = new LineEvidence(
                pool.rows(),
                fraction(pool.weighted().weight(), weight),
                badRate(pool, isSound(pool, LEAST_OF_EACH_OUTCOME)));
        return new TableEvidence(each, pooled ? Optional.of(together) : Optional.empty());
    }

    private static OptionalDouble badRate(LineOutcomes line, boolean shown) {
        return shown
                ? OptionalDouble.of(
                        fraction(line.weighted().badWeight(), line.weighted().weight()))
                : OptionalDouble.empty();
    }

    private static double fraction(double part, double whole) {
        return whole > 0 ? (double) Rounding.rha(part / whole * MILLION) / MILLION : 0;
    }
}
