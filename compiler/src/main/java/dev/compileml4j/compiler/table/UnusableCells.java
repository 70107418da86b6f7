package dev.compileml4j.compiler.table;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Feature cells that their file says hold no value, such as a formula's error. They must not be learnt as labels. */
final class UnusableCells {
    private record ColumnFaults(Problem first, long rows) {}

    private final Set<Integer> featureColumns;
    private final Map<Integer, ColumnFaults> byColumn = new TreeMap<>();
    private long rowsSeen;

    UnusableCells(TablePlan plan) {
        featureColumns = plan.features().stream().map(TablePlan.Feature::column).collect(Collectors.toSet());
    }

    /** Counts the row's cells of that kind, and returns the fault of the first. */
    Optional<BadRowException> find(Records block, int row) {
        rowsSeen++;
        Optional<BadRowException> first = Optional.empty();
        for (int column : block.unusableColumns(row)) {
            if (featureColumns.contains(column)) {
                BadRowException fault = block.unusableCell(row, column);
                byColumn.merge(
                        column,
                        new ColumnFaults(fault.problem(), 1),
                        (earlier, one) -> new ColumnFaults(earlier.first(), earlier.rows() + 1));
                first = first.or(() -> Optional.of(fault));
            }
        }
        return first;
    }

    /** Refuses the table, naming each column, unless the rows are set aside and are few enough for that. */
    void requireNoneLeft(boolean setAside) {
        List<Problem> refusals = new ArrayList<>();
        for (ColumnFaults faults : byColumn.values()) {
            boolean few = faults.rows() * FaultyRows.CELLS_PER_STRAY <= rowsSeen;
            Sentence more = Sentence.of(faults.rows() > 1 ? " (" + faults.rows() + " of " + rowsSeen + " rows)" : "")
                    .then(". If the column is no feature, name it in ")
                    .then(Setting.IGNORE);
            if (!few) {
                refusals.add(faults.first().then(setAside ? more.then(". That is too many to set aside") : more));
            } else if (!setAside) {
                refusals.add(faults.first()
                        .then(more.then(". To go on without such rows, pass ").then(Setting.REJECTS)));
            }
        }
        if (!refusals.isEmpty()) {
            throw new TableException(refusals);
        }
    }
}
