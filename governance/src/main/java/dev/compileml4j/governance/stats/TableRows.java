package dev.compileml4j.governance.stats;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Tally;
import java.util.BitSet;
import java.util.List;

/** The rows that a pass describes: those of a table, less any that an earlier pass over it set aside. */
public final class TableRows {
    /** The code that a pass gives to a column for which deciding would refuse the table. */
    private static final String BROKEN_FEED = "COLUMN_SHIFTED";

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

    /** What a finished pass has to say of its table. A broken feed is called that, since nothing here refuses it. */
    public static List<Problem> notes(Tally tally) {
        Sentence broken = Sentence.of(". The feed looks broken, and the figures describe it as it is");
        return tally.notes().stream()
                .map(note -> note.code().equals(BROKEN_FEED) ? note.then(broken) : note)
                .toList();
    }
}
