package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides the rows of a {@link ScoredTable}'s one pass with another artifact too, whose inputs may be other columns. */
public final class SecondScorer {
    private final Decider decider;
    private final Binding binding;
    private final FeedCheck check;
    private final FeedCounts counts;
    private @Nullable ScoredBlock block;

    /**
     * Before the pass. A row that this artifact refuses is then a bad row of the table.
     *
     * @throws dev.compileml4j.data.TableException if the table lacks an input
     */
    public SecondScorer(ScoredTable table, Decider decider, boolean encoded) {
        this.decider = decider;
        binding = new Binding(Artifacts.content(decider.artifact()).features(), table.header(), encoded);
        check = new FeedCheck(decider.artifact(), table.header(), List.of());
        counts = new FeedCounts(check);
        binding.numberColumns()
                .forEach(column -> table.numberColumn(table.header().name(column), Setting.TABLE));
        table.checkRows(this::requireReadable);
    }

    private void requireReadable(Records records, int row) {
        Features features = binding.features();
        binding.read(
                records,
                row,
                new double[features.count()],
                new Reading[features.inputs().size()],
                0);
    }

    /** The same rows in the same order, with their decisions. It is valid until the next call. */
    public ScoredBlock decide(ScoredBlock first) {
        if (block == null) {
            block = new ScoredBlock(decider, binding, check, first.batch().capacity());
        }
        block.release();
        block.fillWithRowsOf(first);
        counts.add(block.counts());
        return block;
    }

    /** Of the rows so far. */
    public List<OddColumn> oddColumns() {
        return check.oddColumns(counts);
    }
}
