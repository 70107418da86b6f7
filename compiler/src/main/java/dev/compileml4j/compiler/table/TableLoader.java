package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.stats.read.OutcomeSample;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.FoldPool;
import dev.compileml4j.stats.sample.Sampling;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Reads a table once, keeping the rows that have an outcome and a weight. A refusal names every column at fault. */
public final class TableLoader {
    /** Leaves room under the artifact's 10,000 features for each column's flags. */
    static final int MAX_COLUMNS = 2000;

    static final int MAX_ROWS = 50_000_000;

    private static final int PERCENT = 100;

    private final Header header;
    private final TablePlan plan;
    private final List<ColumnCells> cells;

    /** The columns that each task takes from a block. Neighbours stay together, as they lie in its rows. */
    private final List<List<ColumnCells>> shares;

    private final FoldPool pool;
    private final OutcomeSample sample;
    private final DoubleStream.Builder teacher = DoubleStream.builder();
    private final SamplingCells sampling;
    private final FaultyRows faulty;
    private final UnusableCells unusable;
    private final List<Problem> refusals = new ArrayList<>();
    private long faultyRows;

    private TableLoader(TableSource source, Header header, TablePlan plan, LoadResources resources, FoldPool pool) {
        this.pool = pool;
        this.header = header;
        this.plan = plan;
        if (plan.features().size() > MAX_COLUMNS) {
            String excess = "has " + plan.features().size() + " feature columns, and the limit is " + MAX_COLUMNS;
            throw CompileCode.TABLE_TOO_LARGE.refusal(
                    header.table(),
                    Sentence.of(excess + ". Leave some out with ").then(Setting.IGNORE));
        }
        sample = new OutcomeSample(header, plan.outcome(), plan.badValue(), plan.weight());
        sampling = new SamplingCells(header, plan);
        faulty = new FaultyRows(source, header, resources.store());
        unusable = new UnusableCells(plan);
        cells = plan.features().stream()
                .map(feature -> new ColumnCells(
                        feature, resources.store(), plan.features().size()))
                .toList();
        int tasks = Math.min(resources.threads(), cells.size());
        shares = IntStream.range(0, tasks)
                .mapToObj(task -> cells.subList(task * cells.size() / tasks, (task + 1) * cells.size() / tasks))
                .toList();
    }

    /**
     * Reads to the end of a table that was opened on {@code source}, which says where bad rows go.
     *
     * @param extend adds to a block any columns of the plan that are made from others
     */
    public static TrainingTable load(
            TableSource source,
            TableReader table,
            UnaryOperator<Records> extend,
            TablePlan plan,
            LoadResources resources,
            Consumer<Problem> warnings) {
        try (FoldPool pool = new FoldPool(resources.threads())) {
            TableLoader loader = new TableLoader(source, table.header(), plan, resources, pool);
            table.readAheadOn(pool, resources.threads());
            for (Records block = table.next(); block != null; block = table.next()) {
                loader.add(extend.apply(block));
                if (resources.forTraining()) {
                    TrainingHeap.requireRoom(
                            table.header().table(),
                            loader.sample.rows(),
                            table.fractionRead(),
                            plan.features().size());
                }
                resources.progress().update("reading", (int) (table.fractionRead() * PERCENT), PERCENT);
            }
            table.notes().forEach(warnings);
            return loader.finish(warnings);
        }
    }

    private void add(Records block) {
        int[] rows =
                IntStream.range(0, block.size()).filter(row -> take(block, row)).toArray();
        if (sample.rows() > MAX_ROWS) {
            throw CompileCode.TABLE_TOO_LARGE.refusal(
                    header.table(), "has more than " + MAX_ROWS + " rows, which is the limit. Compile from a sample");
        }

        pool.each(shares, share -> {
            double[] numbers = new double[block.size()];
            share.forEach(column -> column.add(block, rows, numbers));
        });
        faulty.read(block, rows, cells);
    }

    private boolean take(Records block, int row) {
        try {
            block.requireWhole(row);
            if (!sample.admits(block, row)) {
                return false;
            }
            Optional<SamplingCells.Cells> own = sampling.read(block, row);
            if (own.isEmpty()) {
                return false;
            }
            Optional<BadRowException> noValue = unusable.find(block, row);
            if (noValue.isPresent()) {
                faulty.add(block, row, noValue.get());
                return false;
            }
            // A row that the teacher refuses must not count among the outcomes.
            Optional<Double> prediction = plan.teacher().map(source -> source.predict(block, row));
            sample.add(block, row);
            prediction.ifPresent(teacher::add);
            sampling.add(own.get());
            return true;
        } catch (BadRowException fault) {
            faulty.add(block, row, fault);
            faultyRows++;
            // The table will be refused, but this row's other cells may show more columns that need attention.
            return !faulty.areSetAside() && block.isWhole(row);
        }
    }

    private TrainingTable finish(Consumer<Problem> warnings) {
        unusable.requireNoneLeft(faulty.areSetAside());
        sample.notes().forEach(warnings);
        sampling.note().ifPresent(warnings);
        if (sample.rows() == 0 && faulty.refusals().isEmpty()) {
            faulty.setAside(warnings);
            String which = sampling.note().isPresent()
                    ? "with an outcome and a count"
                    : sample.notes().isEmpty() ? "below its header" : "with an outcome and a weight";
            throw CompileCode.TOO_FEW_ROWS.refusal(header.table(), "has no rows " + which);
        }
        List<TypedColumn> typed = new ArrayList<>();
        for (ColumnTyping.Verdict verdict : pool.mapColumns(cells, sample.rows(), ColumnTyping::of)) {
            verdict.warnings().forEach(warnings);
            verdict.column().filter(faulty::add).ifPresent(typed::add);
        }
        refusals.addAll(faulty.refusals());
        Optional<TrainingTable.Outcome> outcome = outcome();
        BitSet dropped = refusals.isEmpty() ? faulty.setAside(warnings) : new BitSet();
        List<Column> columns = SpecialCodes.assign(
                pool.mapColumns(typed, sample.rows(), column -> build(column, dropped)),
                plan,
                warnings,
                fault -> refusals.add(fault.inFile(header.table())));
        if (!refusals.isEmpty()) {
            throw new TableException(refusals);
        }
        if (columns.isEmpty()) {
            Sentence options = Sentence.of(Setting.IGNORE).then(" and ").then(Setting.INCLUDE);
            throw CompileCode.NO_FEATURES.refusal(
                    header.table(),
                    Sentence.of("no column is left to serve as a feature. Check ")
                            .then(options));
        }
        TrainingTable read = new TrainingTable(
                header.table(),
                columns,
                outcome.map(
                        all -> new TrainingTable.Outcome(all.column(), all.badValue(), without(all.flags(), dropped))),
                without(sample.takeWeights(), dropped),
                plan.teacher().map(source -> without(teacher.build().toArray(), dropped)),
                Sampling.independent(sample.rows() - dropped.cardinality()),
                Optional.empty(),
                Optional.empty());
        return sampling.applyTo(read, dropped, warnings);
    }

    private static double[] without(double[] byRow, BitSet dropped) {
        return IntStream.range(0, byRow.length)
                .filter(row -> !dropped.get(row))
                .mapToDouble(row -> byRow[row])
                .toArray();
    }

    private static Column build(TypedColumn typed, BitSet dropped) {
        Column column = typed.without(dropped);
        typed.cells().clear();
        return column;
    }

    /** Empty if there is no outcome column, or if the refusals say what is wrong with it. */
    private Optional<TrainingTable.Outcome> outcome() {
        Optional<Problem> thirdValue = sample.firstThirdValue();
        if (plan.outcome().isEmpty()
                || sample.rows() == 0
                || thirdValue.filter(refusals::contains).isPresent()) {
            return Optional.empty();
        }
        try {
            // Where most rows are refused for another cell, the few that are left say nothing of the classes.
            if (refusals.isEmpty() || faultyRows <= sample.rows()) {
                sample.requireBothClasses();
            }
            sample.requireOnlySlips();
            return Optional.of(new TrainingTable.Outcome(
                    header.name(plan.outcome().getAsInt()), sample.badValue(), sample.flags()));
        } catch (TableException e) {
            thirdValue.ifPresentOrElse(refusals::add, () -> refusals.addAll(e.problems()));
            return Optional.empty();
        }
    }
}
