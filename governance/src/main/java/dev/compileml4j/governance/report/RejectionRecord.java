package dev.compileml4j.governance.report;

import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.read.BadRows;
import dev.compileml4j.governance.stats.TableRows;
import java.util.BitSet;
import java.util.List;

/** Notes which rows the report's first pass sets aside, on their way to the user's handler, so that all passes agree. */
final class RejectionRecord implements BadRows.Listing {
    private final TableSource table;
    private final BitSet positions = new BitSet();

    RejectionRecord(TableSource table) {
        this.table = table;
    }

    TableSource forFirstPass() {
        return table.rejects().isPresent() ? table.withRejects(this) : table;
    }

    TableRows forLaterPasses() {
        return TableRows.without(table, positions);
    }

    int count() {
        return positions.cardinality();
    }

    @Override
    public void begin(List<String> columns) {
        if (table.rejects().orElseThrow() instanceof BadRows.Listing listing) {
            listing.begin(columns);
        }
    }

    @Override
    public void accept(RejectedRow row) {
        positions.set(Math.toIntExact(row.index()));
        table.rejects().orElseThrow().accept(row);
    }
}
