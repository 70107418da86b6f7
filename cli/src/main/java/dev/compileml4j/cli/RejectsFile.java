package dev.compileml4j.cli;

import dev.compileml4j.data.RejectedRow;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.OutputHeader;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The file of a command's bad rows: {@code row,line,cause} and the row's own cells. A row is listed once, however many
 * passes reject it. Two tables need not share their columns, so for a command that reads two it has
 * {@code table,row,line,cause,record}, with the whole row in the last.
 */
final class RejectsFile implements AutoCloseable {
    private final OutputFile file;
    private final CsvBuffer csv = new CsvBuffer();
    private final Map<String, TableRejects> tables = new HashMap<>();
    private List<String> columns = List.of();
    private int sources;
    private boolean headed;
    private boolean committed;
    private long count;

    RejectsFile(OutputFile file) {
        this.file = file;
    }

    /** The same table, with its bad rows going here. Give all of a command's tables before reading any. */
    synchronized TableSource collect(TableSource table) {
        sources++;
        String name = table + table.sheet().map(sheet -> "[" + sheet + "]").orElse("");
        return table.withRejects(tables.computeIfAbsent(name, TableRejects::new));
    }

    synchronized long count() {
        return count;
    }

    /** Puts the file in its place, unless that was done. */
    synchronized void commit() {
        if (!committed) {
            writeHeader();
            file.commit();
            committed = true;
        }
    }

    @Override
    public void close() {
        file.close();
    }

    private void writeHeader() {
        if (!headed) {
            headed = true;
            List<String> names = sources > 1
                    ? List.of("table", "row", "line", "cause", "record")
                    : OutputHeader.of(List.of("row", "line", "cause"), columns);
            csv.row(names).drainTo(file);
        }
    }

    private void write(String table, RejectedRow row) {
        if (committed) {
            throw new IllegalStateException("a table was read after the command's result was in place");
        }
        writeHeader();
        if (sources > 1) {
            csv.text(table);
        }
        csv.integer(row.index())
                .text(row.line() > 0 ? Long.toString(row.line()) : "")
                .text(row.cause().sentence().text(Flags::spell));
        csv.row(sources > 1 ? List.of(joined(row.cells())) : row.cells()).drainTo(file);
        count++;
    }

    private static String joined(List<String> cells) {
        return new CsvBuffer().row(cells).toString().stripTrailing();
    }

    private final class TableRejects implements BadRows.Listing {
        private static final int ROWS_PER_PAGE = 1 << 16;

        private final String name;

        /** In pages, since a table may have more rows than one BitSet has bits. */
        private final Map<Long, BitSet> listed = new HashMap<>();

        TableRejects(String name) {
            this.name = name;
        }

        @Override
        public void begin(List<String> names) {
            synchronized (RejectsFile.this) {
                columns = names;
            }
        }

        @Override
        public void accept(RejectedRow row) {
            synchronized (RejectsFile.this) {
                BitSet page = listed.computeIfAbsent(row.index() / ROWS_PER_PAGE, key -> new BitSet());
                int bit = (int) (row.index() % ROWS_PER_PAGE);
                if (!page.get(bit)) {
                    page.set(bit);
                    write(name, row);
                }
            }
        }
    }
}
