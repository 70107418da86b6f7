package dev.compileml4j.governance.recourse;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Branch and bound over one record's levers, in integers.
 *
 * <p>It first looks for any answer at all, which settles "none" in one pass and leaves something to give at the limit.
 * It then tries one column, two columns and so on. The first number of columns that has an answer is searched to the
 * end for the least distance. Levers are taken in a fixed order, and a bound counts each grid with the earlier of its two.
 */
final class MoveSearch {
    /** In place of a move, for a column that does not change. It sorts after every move. */
    static final int STAYS = Integer.MAX_VALUE;

    /**
     * Moves that reach the target.
     *
     * @param excessMicro the raw score less the highest that reaches the target, and so 0 or less
     */
    @SuppressWarnings("ArrayRecordComponent") // Answers are compared only by ORDER.
    record Answer(int columns, long distanceMicro, long excessMicro, int[] moveOfColumn) {
        static final Comparator<Answer> ORDER = Comparator.comparingInt(Answer::columns)
                .thenComparingLong(Answer::distanceMicro)
                .thenComparingLong(Answer::excessMicro)
                .thenComparing(Answer::moveOfColumn, Arrays::compare);
    }

    record Outcome(SearchStatus status, Optional<Answer> answer) {}

    /** The strongest first. */
    private final Lever[] levers;

    private final int[] rankOfColumn;

    /** By rank and move, the most that the grids with later levers can take off, as a number up to 0. */
    private final long[][] hopeMicro;

    private final int[] moveOfColumn;
    private long stepsLeft;
    private @Nullable Answer best;

    private MoveSearch(List<Lever> all, long maxSteps) {
        // A lever's closed moves can show more of its partners' to be needless.
        all.forEach(Lever::closeNeedlessMoves);
        all.forEach(Lever::closeNeedlessMoves);
        levers = all.stream()
                .filter(lever -> lever.open.length > 0)
                .sorted(Comparator.comparingLong(Lever::leastEffectMicro))
                .toArray(Lever[]::new);
        rankOfColumn = new int[all.size()];
        for (int rank = 0; rank < levers.length; rank++) {
            rankOfColumn[levers[rank].column] = rank;
        }
        hopeMicro = Stream.of(levers).map(this::hopes).toArray(long[][]::new);
        moveOfColumn = new int[all.size()];
        Arrays.fill(moveOfColumn, STAYS);
        stepsLeft = maxSteps;
    }

    /**
     * Searches for moves that take at least {@code excessMicro}, which is above 0, off the raw score.
     *
     * @param maxSteps a step is one look at one move
     */
    static Outcome run(List<Lever> levers, long excessMicro, long maxSteps) {
        return new MoveSearch(levers, maxSteps).run(excessMicro);
    }

    private Outcome run(long excessMicro) {
        findAny(0, 0, excessMicro, 0);
        for (int columns = 1; best != null && columns <= best.columns() && stepsLeft >= 0; columns++) {
            findLeast(0, columns, columns, excessMicro, 0);
        }
        boolean ended = stepsLeft >= 0;
        return best == null
                ? new Outcome(ended ? SearchStatus.NONE : SearchStatus.LIMIT, Optional.empty())
                : new Outcome(ended ? SearchStatus.FOUND : SearchStatus.FOUND_UNPROVEN, Optional.of(best));
    }

    private long[] hopes(Lever lever) {
        long[] hopes = new long[lever.effectMicro.length];
        for (int move : lever.open) {
            hopes[move] = lever.leastCoupledMicro(move, partner -> isLater(partner, lever));
        }
        return hopes;
    }

    private boolean isLater(Lever partner, Lever lever) {
        return rankOfColumn[partner.column] > rankOfColumn[lever.column];
    }

    /** Moves any number of the levers from a rank on, the most promising move first, until it has an answer. */
    private void findAny(int from, int columns, long excessMicro, long distanceMicro) {
        if (excessMicro <= 0) {
            offer(columns, distanceMicro, excessMicro);
            return;
        }
        long[] least = leastEffects(from, true, Long.MAX_VALUE);
        long rest = Arrays.stream(least).sum();
        for (int rank = from; rank < levers.length && excessMicro + rest <= 0; rank++) {
            Lever lever = levers[rank];
            rest -= least[rank];
            for (int move : byPromise(rank)) {
                if (best != null || stepsLeft < 0) {
                    return;
                }
                if (excessMicro + promise(rank, move, true) + rest > 0) {
                    break;
                }
                long excess = excessMicro + lever.effectMicro[move];
                make(lever, move);
                findAny(rank + 1, columns + 1, excess, distanceMicro + lever.distanceMicro[move]);
                undo(lever, move);
            }
        }
    }

    private List<Integer> byPromise(int rank) {
        return IntStream.of(levers[rank].open)
                .boxed()
                .sorted(Comparator.comparingLong(move -> promise(rank, move, true)))
                .toList();
    }

    /** Moves exactly {@code left} more levers, from a rank on. No fewer than {@code columns} in all reach the target. */
    private void findLeast(int from, int columns, int left, long excessMicro, long distanceMicro) {
        boolean more = left > 1;
        long[] least = leastEffects(from, more, maxDistance(columns) - distanceMicro);
        long[] restEffect = sumsOfLeast(least, from, left - 1);
        long allEffect = sumsOfLeast(least, from, left)[from];
        if (excessMicro + allEffect > 0) {
            return;
        }
        long[] nearest = new long[levers.length];
        for (int rank = from; more && rank < levers.length; rank++) {
            long others = Math.max(allEffect - least[rank], restEffect[from]);
            nearest[rank] = nearestThatTakesOff(rank, excessMicro + others);
        }
        long[] restDistance = sumsOfLeast(nearest, from, left - 1);
        for (int rank = from; rank <= levers.length - left; rank++) {
            Lever lever = levers[rank];
            for (int move : lever.open) {
                long distance = distanceMicro + lever.distanceMicro[move];
                long distanceBound = distance + restDistance[rank + 1];
                if (stepsLeft < 0 || distanceBound > maxDistance(columns)) {
                    break;
                }
                long excessBound = excessMicro + promise(rank, move, more) + restEffect[rank + 1];
                if (excessBound > maxExcess(columns, distanceBound)) {
                    continue;
                }
                long excess = excessMicro + lever.effectMicro[move];
                make(lever, move);
                if (more) {
                    findLeast(rank + 1, columns, left - 1, excess, distance);
                } else {
                    offer(columns, distance, excess);
                }
                undo(lever, move);
            }
        }
    }

    private long maxDistance(int columns) {
        return best != null && best.columns() == columns ? best.distanceMicro() : Long.MAX_VALUE;
    }

    /** At the best answer's own distance, only a score as low as its own is of use. */
    private long maxExcess(int columns, long distanceMicro) {
        return best != null && distanceMicro == maxDistance(columns) ? best.excessMicro() : 0;
    }

    /** The least that a move can add, with or without the help of later levers. */
    private long promise(int rank, int move, boolean helped) {
        return levers[rank].effectMicro[move] + (helped ? hopeMicro[rank][move] : 0);
    }

    /** By rank, the least that each lever can add within a distance. It is 0 at most, since a lever may stay. */
    private long[] leastEffects(int from, boolean helped, long withinMicro) {
        long[] least = new long[levers.length];
        for (int rank = from; rank < levers.length; rank++) {
            for (int move : levers[rank].open) {
                if (levers[rank].distanceMicro[move] > withinMicro) {
                    break;
                }
                least[rank] = Math.min(least[rank], promise(rank, move, helped));
            }
            stepsLeft -= levers[rank].open.length;
        }
        return least;
    }

    private long nearestThatTakesOff(int rank, long micro) {
        for (int move : levers[rank].open) {
            if (micro + promise(rank, move, true) <= 0) {
                return levers[rank].distanceMicro[move];
            }
        }
        return Move.MAX_DISTANCE_MICRO;
    }

    /** For each position from {@code from} on, the sum of the {@code count} least values at it or after it. */
    private static long[] sumsOfLeast(long[] values, int from, int count) {
        long[] sums = new long[values.length + 1];
        long[] held = new long[count + 1];
        int size = 0;
        for (int at = values.length - 1; at >= from; at--) {
            int place = size++;
            for (; place > 0 && held[place - 1] > values[at]; place--) {
                held[place] = held[place - 1];
            }
            held[place] = values[at];
            sums[at] = sums[at + 1] + values[at] - (size > count ? held[--size] : 0);
        }
        return sums;
    }

    private void make(Lever lever, int move) {
        moveOfColumn[lever.column] = move;
        shiftPartners(lever, move, 1);
    }

    private void undo(Lever lever, int move) {
        moveOfColumn[lever.column] = STAYS;
        shiftPartners(lever, move, -1);
    }

    private void shiftPartners(Lever lever, int move, int sign) {
        for (Lever.Coupling coupling : lever.couplings) {
            Lever partner = coupling.partner();
            if (isLater(partner, lever)) {
                long[] micro = coupling.of(move);
                for (int other : partner.open) {
                    partner.effectMicro[other] += sign * micro[coupling.partnerCellOfMove()[other]];
                }
            }
        }
    }

    private void offer(int columns, long distanceMicro, long excessMicro) {
        Answer answer = new Answer(columns, distanceMicro, excessMicro, moveOfColumn.clone());
        if (best == null || Answer.ORDER.compare(answer, best) < 0) {
            best = answer;
        }
    }
}
