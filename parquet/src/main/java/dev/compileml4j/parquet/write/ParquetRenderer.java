package dev.compileml4j.parquet.write;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.column.StoredValues;
import dev.compileml4j.parquet.read.ParquetCells;
import dev.compileml4j.parquet.read.ParquetSchema;
import dev.compileml4j.parquet.write.RowGroupWriter.Piece;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import dev.compileml4j.scoring.output.DecisionColumns.Medium;
import dev.compileml4j.scoring.output.DecisionField;
import dev.compileml4j.scoring.output.Detail;
import dev.compileml4j.scoring.output.KeptColumn;
import dev.compileml4j.scoring.output.Renderer;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Decisions as Parquet: the columns that Spark gets, in the order of CSV. The workers take each block's columns out, and
 * the writing thread gathers them into row groups, whose columns they all then encode.
 */
public final class ParquetRenderer implements Renderer {
    private static final boolean[] NO_NULLS = {};
    private static final StoredValues NO_VALUES = new StoredValues(new long[0], NO_NULLS);

    /** About the memory of an entry in a row group's dictionary, apart from its bytes. */
    private static final int ENTRY_BYTES = 96;

    /** A text is held, encoded and compressed. */
    private static final int COPIES_OF_TEXT = 3;

    private record UnusualRow(int row, Unusual unusual) {}

    private final DecisionValues decisions;
    private final List<Column> columns;
    private final List<KeptColumn> kept;

    private final ColumnBuffer rowBuffer = ColumnBuffer.of(DecisionColumns.ROW, StoredType.INTEGER);
    private final List<ColumnBuffer> decisionBuffers;
    private final List<ColumnBuffer> keptBuffers = new ArrayList<>();
    private final List<Boolean> keptAsText = new ArrayList<>();
    private final RowGroupWriter writer;

    private ParquetRenderer(Decider decider, Detail detail, List<KeptColumn> kept, Header header) {
        this.decisions = new DecisionValues(decider.artifact());
        this.columns = DecisionColumns.of(decider.artifact(), Medium.SPARK, detail, decider.topK())
                .list();
        this.kept = kept;
        decisionBuffers = columns.stream().map(ParquetRenderer::buffer).toList();

        // Spark and most databases take names that differ only in letter case for one.
        Set<String> taken = new HashSet<>(Set.of(DecisionColumns.ROW));
        columns.forEach(column -> taken.add(Header.fold(column.name())));
        for (KeptColumn column : kept) {
            String name = column.name();
            while (!taken.add(Header.fold(name))) {
                name = "input_" + name;
            }
            StoredType type = header.storedTypes().orElse(null) instanceof ParquetSchema schema
                    ? schema.type(column.column())
                    : StoredType.TEXT;
            keptBuffers.add(ColumnBuffer.of(name, type.lacksParquetType() ? StoredType.TEXT : type));
            keptAsText.add(type.lacksParquetType());
        }

        List<ColumnBuffer> all = new ArrayList<>(decisionBuffers);
        all.addAll(columns.stream().map(Column::field).toList().indexOf(DecisionField.ARTIFACT_HASH) + 1, keptBuffers);
        all.add(0, rowBuffer);
        writer = new RowGroupWriter(all);
    }

    /** Lays decisions out as Parquet. */
    public static Renderer.Layout layout() {
        return (decider, detail, kept, header, numbered) -> new ParquetRenderer(decider, detail, kept, header);
    }

    private static ColumnBuffer buffer(Column column) {
        return switch (column.type()) {
            case TEXT -> ColumnBuffer.of(column.name(), StoredType.TEXT);
            case INTEGER -> ColumnBuffer.of(column.name(), StoredType.INTEGER);
            case PROBABILITY -> ColumnBuffer.of(column.name(), StoredType.DOUBLE);
            case NAMES -> ColumnBuffer.listsOfText(column.name());
        };
    }

    @Override
    public void takeHelpFrom(Executor workers) {
        writer.encodeOn(workers);
    }

    @Override
    public void begin(OutputFile out) {
        writer.begin(out);
    }

    @Override
    public Consumer<OutputFile> render(ScoredBlock block) {
        int rows = block.size();
        long[] textBytes = new long[rows];
        List<UnusualRow> unusual = unusualRows(block);
        List<Piece> pieces = new ArrayList<>();
        pieces.add(piece(rowBuffer, indexes(block)));
        StoredValues previous = NO_VALUES;
        for (int at = 0; at < columns.size(); at++) {
            Column column = columns.get(at);
            if (column.type() == DecisionField.Type.NAMES) {
                pieces.add(lists(decisionBuffers.get(at), column.field(), unusual, textBytes));
            } else {
                previous = decisions.of(column, block.batch(), previous);
                pieces.add(piece(decisionBuffers.get(at), previous));
            }
        }
        for (int at = 0; at < kept.size(); at++) {
            StoredValues values = keptValues(kept.get(at).column(), keptAsText.get(at), block);
            if (keptBuffers.get(at).type().isBytes()) {
                addWeights(values, textBytes);
            }
            pieces.add(piece(keptBuffers.get(at), values));
        }
        return out -> writer.add(pieces, textBytes, out);
    }

    private static Piece piece(ColumnBuffer buffer, StoredValues values) {
        return (from, to) -> buffer.add(values, from, to);
    }

    private static StoredValues indexes(ScoredBlock block) {
        long[] indexes = new long[block.size()];
        for (int row = 0; row < indexes.length; row++) {
            indexes[row] = block.index(row);
        }
        return new StoredValues(indexes, NO_NULLS);
    }

    @SuppressWarnings("ReferenceEquality") // Only a shortcut: empty lists are passed over anyway.
    private static List<UnusualRow> unusualRows(ScoredBlock block) {
        List<UnusualRow> found = new ArrayList<>();
        for (int row = 0; row < block.size(); row++) {
            Unusual unusual = block.unusual(row);
            if (unusual != Unusual.NONE) {
                found.add(new UnusualRow(row, unusual));
            }
        }
        return found;
    }

    /** A list is null where it would be empty, as in most rows. */
    private static Piece lists(ColumnBuffer buffer, DecisionField field, List<UnusualRow> unusual, long[] textBytes) {
        for (UnusualRow each : unusual) {
            textBytes[each.row()] +=
                    2L * Long.BYTES * field.namesIn(each.unusual()).size();
        }
        return (from, to) -> {
            int next = from;
            for (UnusualRow each : unusual) {
                List<String> names = field.namesIn(each.unusual());
                if (each.row() >= from && each.row() < to && !names.isEmpty()) {
                    buffer.addNulls(each.row() - next);
                    buffer.addList(names);
                    next = each.row() + 1;
                }
            }
            buffer.addNulls(to - next);
        };
    }

    private static StoredValues keptValues(int column, boolean asText, ScoredBlock block) {
        Records records = block.records();
        if (!asText && records.cells() instanceof ParquetCells cells) {
            int[] rows = new int[block.size()];
            Arrays.setAll(rows, row -> records.offset() + block.recordRow(row));
            return cells.stored(column).select(rows);
        }
        return DecisionValues.texts(block.size(), row -> {
            String text = records.text(block.recordRow(row), column);
            return text.isEmpty() ? null : text;
        });
    }

    private static void addWeights(StoredValues values, long[] textBytes) {
        for (int row = 0; row < textBytes.length; row++) {
            textBytes[row] += values.isNull(row)
                    ? 0
                    : ENTRY_BYTES + (long) COPIES_OF_TEXT * values.entry(row).bytes().length;
        }
    }

    @Override
    public void end(OutputFile out) {
        writer.end(out);
    }
}
