package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.ArrayList;
import java.util.List;

/** Every pair's interaction: a grid where the pair has enough corners and memory allows, and otherwise its terms. */
final class Interactions {
    private static final long GRID_BUDGET_BYTES = 16 << 20;

    final Grids grids;
    final CornerTerm[] terms;

    Interactions(ModelTables tables, int fewestCornersForGrid) {
        List<PairTable> gridded = new ArrayList<>();
        List<CornerTerm> termList = new ArrayList<>();
        long bytesLeft = GRID_BUDGET_BYTES;
        for (PairTable pair : tables.pairs()) {
            long bytes = Grids.bytes(pair, tables.features());
            if (pair.corners().size() >= fewestCornersForGrid && bytes <= bytesLeft) {
                bytesLeft -= bytes;
                gridded.add(pair);
            } else {
                pair.corners().forEach(corner -> termList.add(CornerTerm.of(pair, corner)));
            }
        }
        grids = new Grids(gridded, tables.features());
        terms = termList.toArray(CornerTerm[]::new);
    }
}
