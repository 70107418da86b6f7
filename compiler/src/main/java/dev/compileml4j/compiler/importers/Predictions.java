package dev.compileml4j.compiler.importers;

import dev.compileml4j.compiler.importers.source.SourceModel;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.OutputHeader;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Streams an imported model's own predictions for a table, as CSV.
 *
 * @param keep columns to copy after the prediction
 * @param ignore columns that a model without feature names must pass over, as it does the kept ones
 */
public record Predictions(SourceModel model, List<String> keep, List<String> ignore) {

    /** Tells {@code onRows} the count so far, and returns what the user should be told. */
    public List<String> write(TableSource source, OutputFile out, LongConsumer onRows) {
        boolean settled = source.emptyRows().isPresent();
        TableSource everyRow = source.withEmptyRows(source.emptyRows().orElse(TableSource.EmptyRows.KEEP));
        try (TableReader table = TableReader.open(everyRow)) {
            Header header = table.header();
            List<Integer> kept = keep.stream()
                    .map(name -> header.require(name, "--keep"))
                    .distinct()
                    .toList();
            Set<Integer> reserved = new HashSet<>(kept);
            ignore.forEach(name -> reserved.add(header.require(name, "--ignore")));
            BoundModel bound = new BoundModel(model, header, reserved);
            table.takeDecimalMarkFrom(bound.numberColumns());
            CsvBuffer csv = new CsvBuffer()
                    .row(OutputHeader.of(
                            List.of("row", "prediction"),
                            kept.stream().map(header::name).toList()));
            EmptyRecords empty = new EmptyRecords();
            for (Records block = table.next(); block != null; block = table.next()) {
                for (int row = 0; row < block.size(); row++) {
                    if (settled || !empty.hold(block, row)) {
                        empty.release((record, index) -> addRow(csv.integer(index), bound, record, 0, kept)
                                .drainTo(out));
                        addRow(csv.integer(block.index(row)), bound, block, row, kept);
                    }
                }
                csv.drainTo(out);
                onRows.accept(block.index(block.size() - 1) + 1);
            }
            csv.drainTo(out);
            return Stream.of(
                            table.notes().stream().map(Problem::message).toList(),
                            empty.notes(header.table()),
                            bound.notes())
                    .flatMap(List::stream)
                    .toList();
        }
    }

    private static CsvBuffer addRow(CsvBuffer csv, BoundModel bound, Records block, int row, List<Integer> kept) {
        csv.text(ShortestDouble.toString(bound.prediction(block, row)));
        kept.forEach(column -> csv.text(block.text(row, column)));
        return csv.endRow();
    }
}
