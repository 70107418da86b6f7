package dev.compileml4j.governance.change;

import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Straight lines above which no record's new raw score lies, given its old one. Each comes from the most that the new score less a
 * multiple of the old can be. They bound a rise where there are too many records for a {@link Frontier}.
 */
final class Envelope {
    /** Of the slope at which both scores mean the same. */
    private static final double[] MULTIPLES = {1, 0, 0.25, 0.5, 0.7, 0.85, 0.95, 1.05, 1.2, 1.4, 2, 4};

    private final JointScores scores;
    private final double[] slopes;
    private final List<Elimination.Peak> lines;
    private final long oldStep;
    private final long newStep;
    private final Elimination.Peak lowestOld;
    private final Elimination.Peak highestOld;

    /** The even slope is the new micro units that are worth one old one. */
    Envelope(JointScores scores, double evenSlope) {
        this.scores = scores;
        slopes = DoubleStream.concat(
                        DoubleStream.of(MULTIPLES).map(multiple -> multiple * evenSlope), DoubleStream.of(1))
                .distinct()
                .toArray();
        lines = DoubleStream.of(slopes)
                .mapToObj(slope -> Elimination.of(scores, -slope, 1))
                .toList();
        oldStep = scores.oldStep();
        newStep = scores.swapped().oldStep();
        lowestOld = Elimination.of(scores, -1, 0);
        highestOld = Elimination.of(scores, 1, 0);
    }

    /** Records on or near the lines, from which to search. */
    List<int[]> records() {
        return Stream.concat(lines.stream(), Stream.of(lowestOld, highestOld))
                .map(Elimination.Peak::cells)
                .toList();
    }

    /** No record rises by more. A figure that is straight must have the even slope. */
    double bound(Rise rise) {
        if (rise.now().perMicro().isPresent()) {
            return rise.of(new RawPair(0, 0))
                    + rise.now().perMicro().getAsDouble() * lines.get(0).bound();
        }
        long last = onStep(highestOld.bound(), scores.oldBase, oldStep);
        double bound = Double.NEGATIVE_INFINITY;
        for (long from = -onStep(lowestOld.bound(), -scores.oldBase, oldStep); from <= last; ) {
            // Among old scores of one level, the highest allows the highest new score.
            long top = endOfLevel(rise.was().level(), from, last);
            bound = Math.max(bound, rise.of(new RawPair(top, highestNew(top))));
            from = top + oldStep;
        }
        return bound;
    }

    private long highestNew(long oldMicro) {
        double least = Double.POSITIVE_INFINITY;
        for (int line = 0; line < slopes.length; line++) {
            least = Math.min(
                    least, slopes[line] * (double) oldMicro + lines.get(line).bound());
        }
        return onStep(least, scores.newBase, newStep);
    }

    /** The highest score that a sum of these steps can have, without passing the limit. */
    private static long onStep(double limit, long base, long step) {
        return base + Math.floorDiv((long) Math.floor(limit) - base, step) * step;
    }

    private long endOfLevel(LongUnaryOperator levelOf, long from, long last) {
        long level = levelOf.applyAsLong(from);
        long end = from;
        long stride = oldStep;
        while (stride <= last - end && levelOf.applyAsLong(end + stride) == level) {
            end += stride;
            stride *= 2;
        }
        for (; stride >= oldStep; stride /= 2) {
            if (stride <= last - end && levelOf.applyAsLong(end + stride) == level) {
                end += stride;
            }
        }
        return end;
    }
}
