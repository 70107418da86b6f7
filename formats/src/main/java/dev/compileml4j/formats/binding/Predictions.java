package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.BadRows;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.data.write.OutputHeader;
import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Streams an imported model's own predictions for a table, as CSV. Each has the position of its row in the table, so
 * a row that is set aside leaves a gap in the numbers.
 *
 * @param keep columns to copy after the prediction
 * @param guarded whether kept text that a spreadsheet would run as a formula gets an apostrophe
 * @param ignore columns that a model without feature names must pass over, as it does the kept ones
 */
public record Predictions(SourceModel model, List<String> keep, boolean guarded, List<String> ignore) {

    /** Tells {@code onRows} the count so far, and returns what the user should be told. */
    public List<Problem> write(TableSource source, OutputFile out, LongConsumer onRows) {
        TableSource everyRow = source.withEmptyRows(source.emptyRows().orElse(TableSource.EmptyRows.KEEP));
        try (TableReader table = TableReader.open(everyRow)) {
            PredictionCsv predictions = new PredictionCsv(source, table.header(), out);
            table.takeDecimalMarkFrom(predictions.bound.numberColumns());
            for (Records block = table.next(); block != null; block = table.next()) {
                predictions.add(block);
                onRows.accept(block.index(block.size() - 1) + 1);
            }
            return Stream.concat(table.notes().stream(), predictions.finish().stream())
                    .toList();
        }
    }

    /** The output so far, and the rows that are held back or set aside. */
    private final class PredictionCsv {
        private final TableSource source;
        private final OutputFile out;
        private final List<Integer> kept;
        private final BoundModel bound;
        private final BadRows badRows;
        private final CsvBuffer csv = new CsvBuffer();
        private final EmptyRecords empty = new EmptyRecords();
        private long written;

        PredictionCsv(TableSource source, Header header, OutputFile out) {
            this.source = source;
            this.out = out;
            kept = keep.stream()
                    .map(name -> header.require(name, Setting.KEEP))
                    .distinct()
                    .toList();
            Set<Integer> reserved = new HashSet<>(kept);
            ignore.forEach(name -> reserved.add(header.require(name, Setting.IGNORE)));
            bound = new BoundModel(model, header, reserved);
            badRows = new BadRows(source);
            csv.row(OutputHeader.of(
                    List.of("row", "prediction"),
                    kept.stream().map(header::name).toList()));
        }

        void add(Records block) {
            for (int row = 0; row < block.size(); row++) {
                try {
                    add(block, row);
                } catch (BadRowException e) {
                    badRows.reject(block, row, e);
                }
            }
            csv.drainTo(out);
        }

        private void add(Records block, int row) {
            if (source.emptyRows().isEmpty() && block.isEmpty(row)) {
                if (source.rejects().isPresent()) {
                    // A row that is held loses its line, so one that has no prediction is rejected now.
                    bound.margin(block, row);
                }
                empty.hold(block, row);
                return;
            }
            empty.release((record, index) -> {
                write(index, record, 0);
                csv.drainTo(out);
            });
            write(block.index(row), block, row);
        }

        private void write(long index, Records block, int row) {
            double prediction = bound.prediction(block, row);
            csv.integer(index).text(ShortestDouble.toString(prediction));
            for (int column : kept) {
                if (guarded) {
                    csv.text(block.text(row, column));
                } else {
                    csv.verbatim(block.text(row, column));
                }
            }
            csv.endRow();
            written++;
        }

        List<Problem> finish() {
            bound.question().ifPresent(question -> {
                throw new ModelFileException(question);
            });
            csv.drainTo(out);
            List<Problem> notes = new ArrayList<>(empty.notes(source.toString()));
            notes.addAll(bound.problems());
            badRows.finish(written).ifPresent(notes::add);
            return notes;
        }
    }
}
