package dev.compileml4j.governance.recourse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One changeable column in the search for one record. It belongs to that search, which changes it. */
final class Lever {
    /**
     * What a grid adds when this column and another both move, beyond what each does alone.
     *
     * @param micro by this column's cell, and then by the partner's
     */
    @SuppressWarnings("ArrayRecordComponent") // Couplings are never compared.
    record Coupling(Lever partner, int[] cellOfMove, int[] partnerCellOfMove, long[][] micro) {
        long[] of(int move) {
            return micro[cellOfMove[move]];
        }

        /** The most that the partner can take off beside this move, as a number up to 0. It may also stay. */
        long leastMicro(int move) {
            long[] row = of(move);
            long least = 0;
            for (int other : partner.open) {
                least = Math.min(least, row[partnerCellOfMove[other]]);
            }
            return least;
        }

        /** The most by which one move can come out above another, whatever the partner does. */
        long mostAboveMicro(int move, int rival) {
            long[] row = of(move);
            long[] rivalRow = of(rival);
            long most = 0;
            for (int at = 0; row != rivalRow && at < partner.open.length; at++) {
                int cell = partnerCellOfMove[partner.open[at]];
                most = Math.max(most, row[cell] - rivalRow[cell]);
            }
            return most;
        }
    }

    /** Its place among the changeable columns, which are in the artifact's order. */
    final int column;

    final long[] distanceMicro;

    /** What each move adds to the raw score, given the record and the moves made so far. */
    final long[] effectMicro;

    final List<Coupling> couplings = new ArrayList<>();

    /** The moves that are still worth trying, nearest first. */
    int[] open;

    Lever(int column, List<Move> moves) {
        this.column = column;
        this.distanceMicro = moves.stream().mapToLong(Move::distanceMicro).toArray();
        this.effectMicro = new long[moves.size()];
        this.open = IntStream.range(0, moves.size())
                .boxed()
                .sorted(Comparator.comparingLong(move -> distanceMicro[move]))
                .mapToInt(move -> move)
                .toArray();
    }

    /** Closes each move that is in no smallest answer, because staying or another move always does as well. */
    void closeNeedlessMoves() {
        int[] kept = new int[open.length];
        int count = 0;
        for (int move : open) {
            boolean needless = effectMicro[move] + leastCoupledMicro(move, partner -> true) >= 0;
            for (int at = count - 1; at >= 0 && !needless; at--) {
                needless = isNeverAbove(kept[at], move);
            }
            if (!needless) {
                kept[count++] = move;
            }
        }
        open = Arrays.copyOf(kept, count);
    }

    /** The rival comes later in {@link #open}, so it also loses where the scores are equal. */
    private boolean isNeverAbove(int move, int rival) {
        long above = effectMicro[move] - effectMicro[rival];
        for (int at = 0; at < couplings.size() && above <= 0; at++) {
            above += couplings.get(at).mostAboveMicro(move, rival);
        }
        return above <= 0;
    }

    /** The most that the grids with some partners can take off beside a move, as a number up to 0. */
    long leastCoupledMicro(int move, Predicate<Lever> partners) {
        long sum = 0;
        for (Coupling coupling : couplings) {
            sum += partners.test(coupling.partner()) ? coupling.leastMicro(move) : 0;
        }
        return sum;
    }

    /** The most that it can take off alone, as a number up to 0. */
    long leastEffectMicro() {
        return IntStream.of(open).mapToLong(move -> effectMicro[move]).reduce(0, Math::min);
    }
}
