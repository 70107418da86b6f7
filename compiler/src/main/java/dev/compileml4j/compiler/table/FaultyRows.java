package dev.compileml4j.compiler.table;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.block.Records;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The faults of a training table. They are gathered so that one run reports every column, or sets the rows aside.
 * Whether a cell is stray is known only when its whole column is, so the blocks are kept if rows may be set aside.
 */
final class FaultyRows {
    /** If more than one cell in this many is stray, the column is misread, and leaving those rows out would bias it. */
    static final int CELLS_PER_STRAY = 4;

    /** @param taken the rows that went to the columns */
    private record ReadBlock(Records records, BitSet taken) {}

    private final TableSource source;
    private final String table;
    private final List<ReadBlock> blocks = new ArrayList<>();
    private final Map<Long, BadRowException> faultOfRow = new HashMap<>();
    private final List<TypedColumn> withStrays = new ArrayList<>();

    /** The first fault of each column, and under no name the first of a whole row. */
    private final Map<String, Problem> firstOfColumn = new LinkedHashMap<>();

    private final List<Problem> ofColumns = new ArrayList<>();

    FaultyRows(TableSource source, String table) {
        this.table = table;
        this.source = source;
    }

    boolean areSetAside() {
        return source.rejects().isPresent();
    }

    void read(Records block, int[] taken) {
        if (areSetAside()) {
            BitSet rows = new BitSet();
            Arrays.stream(taken).forEach(rows::set);
            blocks.add(new ReadBlock(block, rows));
        }
    }

    /** A fault that was found as the row was read. */
    void add(Records block, int row, BadRowException fault) {
        if (areSetAside()) {
            faultOfRow.put(block.index(row), fault);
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
        return first.locate(Problem.of(fault.code(), sentence).inFile(table).inColumn(feature.name()));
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
        int taken = 0;
        long records = 0;
        for (ReadBlock block : blocks) {
            for (int row = 0; row < block.records().size(); row++, records++) {
                Optional<BadRowException> fault =
                        Optional.ofNullable(faultOfRow.get(block.records().index(row)));
                if (block.taken().get(row)) {
                    fault = strayCell(block.records(), row, taken);
                    dropped.set(taken++, fault.isPresent());
                }
                if (fault.isPresent()) {
                    bad.reject(block.records(), row, fault.get());
                }
            }
        }
        blocks.clear();
        bad.finish(records - bad.count()).ifPresent(warnings);
        return dropped;
    }

    private Optional<BadRowException> strayCell(Records block, int row, int taken) {
        for (TypedColumn column : withStrays) {
            TypedColumn.CellFault fault = column.strays().get(column.cells().spellingAt(taken));
            if (fault != null) {
                return Optional.of(
                        block.badCell(row, column.cells().feature().column(), fault.code(), fault.predicate()));
            }
        }
        return Optional.empty();
    }
}
