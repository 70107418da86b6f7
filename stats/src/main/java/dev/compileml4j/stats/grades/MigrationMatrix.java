package dev.compileml4j.stats.grades;

import dev.compileml4j.stats.inference.WeightSum;
import java.util.List;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * Sections 2.5.5.1 and 2.5.5.2: where each grade's customers were at the end of a period. Grades count from 0, the safest.
 *
 * @param moves by the grade at the start, and then at the end
 * @param starters by grade, everyone at the start: also those who defaulted or left, and so are in no cell
 */
public record MigrationMatrix(List<List<WeightSum>> moves, List<WeightSum> starters) {
    public MigrationMatrix {
        moves = moves.stream().map(List::copyOf).toList();
        starters = List.copyOf(starters);
    }

    public int grades() {
        return starters.size();
    }

    public double share(int from, int to) {
        return moves.get(from).get(to).weight() / starters.get(from).weight();
    }

    /** How far the downgraded moved, from near 0 for one grade to 1 for the furthest that they could. */
    public double upperBandwidth() {
        return bandwidth(1);
    }

    /** The same for the upgraded. */
    public double lowerBandwidth() {
        return bandwidth(-1);
    }

    private double bandwidth(int direction) {
        double moved = 0;
        double furthest = 0;
        for (int from = 0; from < grades(); from++) {
            for (int to = from + direction; to >= 0 && to < grades(); to += direction) {
                double weight = moves.get(from).get(to).weight();
                moved += Math.abs(to - from) * weight;
                furthest += Math.max(grades() - 1 - from, from) * weight;
            }
        }
        return moved / furthest;
    }

    /** Negative when a cell holds more than its neighbour towards the diagonal. Undefined on the diagonal. */
    public double z(int from, int to) {
        double own = share(from, to);
        double nearer = share(from, to + Integer.signum(from - to));
        double z = (nearer - own)
                / Math.sqrt((own * (1 - own) + nearer * (1 - nearer) + 2 * own * nearer)
                        / starters.get(from).effectiveRows());
        return from != to && Double.isFinite(z) ? z : Double.NaN;
    }

    /** Small when that is beyond chance. */
    public double pValue(int from, int to) {
        double z = z(from, to);
        return Double.isNaN(z) ? z : NormalDistribution.of(0, 1).cumulativeProbability(z);
    }
}
