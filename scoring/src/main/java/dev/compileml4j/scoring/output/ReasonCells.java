package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.CsvCell;
import dev.compileml4j.runtime.Batch;
import java.util.stream.Stream;

/** One side's reasons as cells of CSV: a code and an impact for each rank. */
final class ReasonCells {
    private final CsvCell[] codes;
    private final boolean adverse;
    private final int ranks;

    /** Takes each feature's code on that side. */
    ReasonCells(Stream<String> codes, boolean adverse, int ranks) {
        this.codes = codes.map(CsvCell::of).toArray(CsvCell[]::new);
        this.adverse = adverse;
        this.ranks = ranks;
    }

    void addTo(CsvBuffer csv, Batch batch, int row) {
        int rank = 0;
        for (; rank < ranks; rank++) {
            int feature = adverse ? batch.adverseFeature(row, rank) : batch.favorableFeature(row, rank);
            if (feature == Batch.NO_REASON) {
                break;
            }
            csv.cell(codes[feature]).integer(batch.impactInt(row, feature));
        }
        csv.empty(2 * (ranks - rank));
    }
}
