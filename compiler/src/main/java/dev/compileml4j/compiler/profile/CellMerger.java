package dev.compileml4j.compiler.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Merges a row of cells into the few bins that fit their outcomes best, by dynamic programming. */
final class CellMerger {
    static final int MAX_BINS = 8;

    /** What a further bin must add to the fit to be worth a line, by Akaike's criterion. */
    static final double USUAL_COST = 2;

    /**
     * One way to merge the cells.
     *
     * @param starts the first cell of each bin but the first
     * @param gain the fit over that of one bin, less the cost of each further bin
     */
    record Merge(List<Integer> starts, double gain) {}

    /** A chain of bins, from the last back to the first. */
    private record Chain(
            int start, double rate, double fit, @Nullable Chain before) {}

    private final int cells;

    /** By first cell and end. The fit of a bin that is too small is minus infinity. */
    private final double[][] fit;

    private final double[][] rate;

    CellMerger(List<Tally> row, ProfileSample sample, double leastCases) {
        cells = row.size();
        fit = new double[cells][cells + 1];
        rate = new double[cells][cells + 1];
        for (int start = 0; start < cells; start++) {
            Tally bin = Tally.NONE;
            for (int end = start + 1; end <= cells; end++) {
                bin = bin.plus(row.get(end - 1));
                boolean allowed = bin.reaches(leastCases) || end - start == cells;
                fit[start][end] = allowed ? sample.fit(bin) : Double.NEGATIVE_INFINITY;
                rate[start][end] = bin.badRate();
            }
        }
    }

    /** The best bins whose bad rates rise (+1), fall (-1) or do as they please (0). */
    Merge best(int direction, double costOfBin) {
        // By the cell that they end before: the best chain for each start of the last bin.
        List<List<Chain>> chains = IntStream.rangeClosed(0, cells)
                .mapToObj(end -> end == 0 ? List.<Chain>of() : List.of(new Chain(0, rate[0][end], fit[0][end], null)))
                .toList();
        Merge best = new Merge(List.of(), 0);
        for (int bins = 2; bins <= MAX_BINS; bins++) {
            List<List<Chain>> shorter = chains;
            chains = IntStream.rangeClosed(0, cells)
                    .mapToObj(end -> extended(shorter, end, direction))
                    .toList();
            for (Chain chain : chains.get(cells)) {
                double gain = chain.fit() - fit[0][cells] - costOfBin * (bins - 1);
                best = gain > best.gain() ? new Merge(starts(chain), gain) : best;
            }
        }
        return best;
    }

    private List<Chain> extended(List<List<Chain>> shorter, int end, int direction) {
        List<Chain> longer = new ArrayList<>();
        for (int start = 1; start < end; start++) {
            Chain best = null;
            for (Chain before : shorter.get(start)) {
                boolean ordered = direction * (rate[start][end] - before.rate()) >= 0;
                best = ordered && (best == null || before.fit() > best.fit()) ? before : best;
            }
            if (best != null && Double.isFinite(best.fit() + fit[start][end])) {
                longer.add(new Chain(start, rate[start][end], best.fit() + fit[start][end], best));
            }
        }
        return longer;
    }

    private static List<Integer> starts(Chain last) {
        List<Integer> starts = new ArrayList<>();
        for (Chain chain = last; chain != null && chain.start() > 0; chain = chain.before()) {
            starts.add(0, chain.start());
        }
        return starts;
    }
}
