package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.learn.Column;
import dev.compileml4j.compiler.learn.Progress;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Outcomes;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.data.read.TableReader;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a table once, keeping the rows that have an outcome and a weight. */
public final class TableLoader {
    /** Leaves room under the artifact's 10,000 features for each column's flags. */
    static final int MAX_COLUMNS = 2000;

    static final int MAX_ROWS = 50_000_000;

    private static final int PERCENT = 100;

    private final Header header;
    private final TablePlan plan;
    private final List<ColumnReader> readers;
    private final Optional<Outcomes> outcomes;
    private final Doubles weights = new Doubles();
    private final Doubles teacher = new Doubles();
    private final RowFilter filter;

    private TableLoader(Header header, TablePlan plan) {
        if (plan.features().size() > MAX_COLUMNS) {
            throw new CompileException(
                    header.table() + ": has " + plan.features().size() + " feature columns, and the" + " limit is "
                            + MAX_COLUMNS + ". Leave some out with --ignore");
        }
        this.header = header;
        this.plan = plan;
        filter = new RowFilter(plan.outcome(), plan.weight());
        readers = plan.features().stream()
                .map(feature -> new ColumnReader(feature.name(), feature.column(), feature.type()))
                .toList();
        outcomes = plan.outcome().stream()
                .mapToObj(column -> new Outcomes(header, column, plan.badValue()))
                .findFirst();
    }

    public static TrainingTable load(TableReader table, TablePlan plan, Progress progress, Consumer<Problem> warnings) {
        TableLoader loader = new TableLoader(table.header(), plan);
        for (Records block = table.next(); block != null; block = table.next()) {
            loader.add(block);
            progress.update("reading", (int) (table.fractionRead() * PERCENT), PERCENT);
        }
        table.notes().forEach(warnings);
        return loader.finish(warnings);
    }

    private void add(Records block) {
        int[] rows =
                IntStream.range(0, block.size()).filter(row -> take(block, row)).toArray();
        if (weights.size() > MAX_ROWS) {
            throw new CompileException(header.table() + ": has more than " + MAX_ROWS
                    + " rows, which is the limit. Compile from a sample");
        }
        readers.forEach(reader -> reader.add(block, rows));
        plan.teacher().ifPresent(source -> IntStream.of(rows).forEach(row -> teacher.add(source.predict(block, row))));
    }

    private boolean take(Records block, int row) {
        double weight = filter.weight(block, row);
        if (weight == 0) {
            return false;
        }
        weights.add(weight);
        outcomes.ifPresent(column -> column.add(block, row));
        return true;
    }

    private TrainingTable finish(Consumer<Problem> warnings) {
        filter.notes().forEach(warnings);
        if (weights.size() == 0) {
            throw new CompileException(header.table() + ": has no rows"
                    + (filter.notes().isEmpty() ? " below its header" : " with an outcome and a weight"));
        }
        Optional<TrainingTable.Outcome> outcome = outcomes.map(column -> {
            column.requireBothClasses();
            return new TrainingTable.Outcome(header.name(plan.outcome().getAsInt()), column.badValue(), column.flags());
        });
        List<Column> columns = readers.stream()
                .flatMap(reader -> reader.finish(warnings).stream())
                .toList();
        if (columns.isEmpty()) {
            throw new CompileException(header.table() + ": no column is left to serve as a feature. Check --ignore");
        }
        return new TrainingTable(
                header.table(),
                columns,
                outcome,
                weights.drain(),
                plan.teacher().map(source -> teacher.drain()));
    }
}
