package dev.compileml4j.compiler.table;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.stats.sample.ColumnStore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The faults of a training table. They are gathered so that one run reports every column, or sets the rows aside.
 * Whether a cell is stray is known only when its whole column is, so if rows may be set aside, those that could
 * hold one are kept as they were written.
 */
final class FaultyRows {
    /** If more than one cell in this many is stray, the column is misread, and leaving those rows out would bias it. */
    static final int CELLS_PER_STRAY = 4;

    private final TableSource source;
    private final RowTexts doubtful;
    private final Queue<RejectedRow> faultyAsRead = new ArrayDeque<>();
    private final List<TypedColumn> withStrays = new ArrayList<>();

    /** The first fault of each column, and under no name the first of a whole row. */
    private final Map<String, Problem> firstOfColumn = new LinkedHashMap<>();

    private final List<Problem> ofColumns = new ArrayList<>();

    /** With any columns that were made from others. */
    private Header header;

    private long records;
    private int takenRows;

    FaultyRows(TableSource source, Header header, ColumnStore store) {
        this.source = source;
        this.header = header;
        doubtful = new RowTexts(store);
    }

    boolean areSetAside() {
        return source.rejects().isPresent();
    }

    /** Call it once the columns have these rows. Only a cell with a spelling can be stray. */
    void read(Records block, int[] taken, List<ColumnCells> columns) {
        int first = takenRows;
        if (areSetAside()) {
            BitSet spelt = new BitSet();
            columns.forEach(column -> spelt.or(column.speltFrom(first)));
            doubtful.add(block, taken, first, row -> spelt.get(row - first));
        }
        header = block.header();
        records += block.size();
        takenRows += taken.length;
    }

    /** A fault that was found as the row was read. */
    void add(Records block, int row, BadRowException fault) {
        if (areSetAside()) {
            faultyAsRead.add(new RejectedRow(
                    block.index(row), block.line(row), block.header().names(), block.texts(row), fault.problem()));
        } else {
            firstOfColumn.putIfAbsent(fault.problem().column().orElse(""), fault.problem());
        }
    }

    /** Takes the column's stray cells, and says whether the column is sound once their rows are gone. */
    boolean add(TypedColumn column) {
        int strayRows = Spelling.rowsOf(column.strays().keySet());
        boolean few = (long) strayRows * CELLS_PER_STRAY <= column.cells().present();
        if (strayRows == 0) {
            return true;
        }
        if (areSetAside() && few) {
            withStrays.add(column);
            return true;
        }
        firstOfColumn.remove(column.cells().feature().name());
        Map<Enum<?>, List<Spelling>> byCause = new LinkedHashMap<>();
        column.strays()
                .forEach((spelling, fault) -> byCause.computeIfAbsent(fault.code(), code -> new ArrayList<>())
                        .add(spelling));
        byCause.values().forEach(spellings -> ofColumns.add(refusal(column, spellings, few)));
        return false;
    }

    private Problem refusal(TypedColumn column, List<Spelling> spellings, boolean few) {
        TablePlan.Feature feature = column.cells().feature();
        Spelling first = spellings.get(0);
        TypedColumn.CellFault fault = Objects.requireNonNull(column.strays().get(first));
        int rows = Spelling.rowsOf(spellings);
        Sentence sentence = Sentence.of(
                        "column " + Records.quote(feature.name()) + ": " + Records.quote(first.text()) + " ")
                .then(fault.predicate())
                .then(rows > 1 ? " (" + rows + " of " + column.cells().present() + " cells)" : "");
        if (feature.type() == ColumnType.INFERRED) {
            sentence = sentence.then(". If the column holds categories, name it in ")
                    .then(Setting.CATEGORICAL)
                    .then(", and if it is no feature, in ")
                    .then(Setting.IGNORE);
        }
        if (few) {
            sentence = sentence.then(". To go on without such rows, pass ").then(Setting.REJECTS);
        } else if (areSetAside()) {
            sentence = sentence.then(". That is too many to set aside");
        }
        return first.locate(
                Problem.of(fault.code(), sentence).inFile(header.table()).inColumn(feature.name()));
    }

    /** The faults that stop the compilation. */
    List<Problem> refusals() {
        return Stream.concat(firstOfColumn.values().stream(), ofColumns.stream())
                .toList();
    }

    /** Hands the bad rows over in the table's order, and returns those among the rows that were taken. */
    BitSet setAside(Consumer<Problem> warnings) {
        BadRows bad = new BadRows(source);
        BitSet dropped = new BitSet();
        if (!withStrays.isEmpty()) {
            doubtful.forEach(row -> strayCell(row).ifPresent(cause -> {
                while (!faultyAsRead.isEmpty() && faultyAsRead.element().index() < row.index()) {
                    bad.reject(faultyAsRead.remove());
                }
                bad.reject(new RejectedRow(row.index(), row.line(), header.names(), row.cells(), cause));
                dropped.set(row.taken());
            }));
        }
        faultyAsRead.forEach(bad::reject);
        faultyAsRead.clear();
        bad.finish(records - bad.count()).ifPresent(warnings);
        return dropped;
    }

    private Optional<Problem> strayCell(RowTexts.WrittenRow row) {
        for (TypedColumn column : withStrays) {
            TypedColumn.CellFault fault = column.strays().get(column.cells().spellingAt(row.taken()));
            if (fault != null) {
                Problem cause = Records.of(header, row.cells())
                        .badCell(0, column.cells().feature().column(), fault.code(), fault.predicate())
                        .problem();
                return Optional.of(row.line() > 0 ? cause.atLine(row.line()) : cause.atRow(row.index()));
            }
        }
        return Optional.empty();
    }
}
