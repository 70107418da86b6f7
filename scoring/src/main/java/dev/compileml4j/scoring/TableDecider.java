package dev.compileml4j.scoring;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/**
 * Decides every record of a table, by the rules of the {@code score} command. It is immutable and thread-safe.
 *
 * <pre>{@code
 * List<Decision> decisions = TableDecider.of(decider).decide(TableSource.of(table)).decisions();
 * }</pre>
 */
public final class TableDecider {
    /**
     * A table's decisions, in its order. Rows that its source set aside have none.
     *
     * @param warnings what the caller should know about how the table was read
     */
    public record Result(List<Decision> decisions, List<Problem> warnings) {
        /** Copies the lists. */
        public Result {
            decisions = List.copyOf(decisions);
            warnings = List.copyOf(warnings);
        }
    }

    private record Numbered(long index, Decision decision) {}

    private final Decider decider;
    private final int threads;

    private TableDecider(Decider decider, int threads) {
        this.decider = decider;
        this.threads = threads;
    }

    /** Uses all cores. */
    public static TableDecider of(Decider decider) {
        return new TableDecider(
                Objects.requireNonNull(decider), Runtime.getRuntime().availableProcessors());
    }

    /** The same on this many threads. The results do not depend on it. */
    public TableDecider withThreads(int count) {
        return new TableDecider(decider, count);
    }

    /**
     * Holds every decision in memory.
     *
     * @throws dev.compileml4j.data.TableException for an absent column, a bad row or a broken feed
     */
    public Result decide(TableSource table) {
        List<Decision> decisions = new ArrayList<>();
        List<Problem> warnings = forEach(table, (decision, index) -> decisions.add(decision));
        return new Result(decisions, warnings);
    }

    /**
     * Gives each decision and its record's position, from 0, in order and on the calling thread. Memory is bounded. A
     * broken feed is known only at the end, so act on the decisions only once this has returned.
     *
     * @return the warnings
     * @throws dev.compileml4j.data.TableException for an absent column, a bad row or a broken feed
     */
    public List<Problem> forEach(TableSource table, ObjLongConsumer<Decision> action) {
        try (ScoredTable rows = ScoredTable.open(decider, table, threads)) {
            ScanSummary summary = rows.map(
                    ScanDepth.EXPLAIN,
                    block -> IntStream.range(0, block.size())
                            .mapToObj(row -> new Numbered(block.index(row), block.decision(row)))
                            .toList(),
                    decided -> decided.forEach(row -> action.accept(row.decision(), row.index())));
            summary.requireSoundFeed();
            return summary.notes();
        }
    }
}
