package dev.compileml4j.governance.stats;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.util.BitSet;

/** The rows that a pass describes: those of a table, less any that an earlier pass over it set aside. */
public final class TableRows {
    private final TableSource source;
    private final BitSet setAside;

    private TableRows(TableSource source, BitSet setAside) {
        this.source = source;
        this.setAside = setAside;
    }

    public static TableRows of(TableSource source) {
        return new TableRows(source, new BitSet());
    }

    /** For passes that follow one which set aside the rows at these positions. The source's handler knows of them. */
    public static TableRows without(TableSource source, BitSet setAside) {
        return new TableRows(source.rejects().isPresent() ? source.withRejects(told -> {}) : source, setAside);
    }

    public TableSource source() {
        return source;
    }

    public ScoredTable open(Decider decider, int threads) {
        ScoredTable table = ScoredTable.open(decider, source, threads);
        if (!setAside.isEmpty()) {
            table.checkRows((records, row) -> {
                if (setAside.get(Math.toIntExact(records.index(row)))) {
                    throw records.badRow(row, Problem.of(EvidenceCode.ROW_SET_ASIDE, "the row was set aside"));
                }
            });
        }
        return table;
    }
}
