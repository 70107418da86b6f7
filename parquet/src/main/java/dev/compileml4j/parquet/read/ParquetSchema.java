package dev.compileml4j.parquet.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.page.ParquetCode;
import dev.compileml4j.parquet.read.ParquetColumn.Form;
import dev.compileml4j.parquet.read.ParquetPart.Partition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The columns of a table: those of its files, and then one of text for each level of partitions. */
public final class ParquetSchema implements Header.StoredTypes {
    private final String table;
    private final ParquetPart first;
    private final int storedColumns;
    private final List<ParquetColumn> columns;

    /** For each stored column, the part that gave it its type. */
    private final List<ParquetPart> typedBy;

    /** Null for a column that is not read. */
    private final @Nullable StoredType[] types;

    ParquetSchema(String table, ParquetPart first, List<ParquetColumn> stored) {
        this.table = table;
        this.first = first;
        storedColumns = stored.size();
        columns = new ArrayList<>(stored);
        typedBy = new ArrayList<>(Collections.nCopies(storedColumns, first));
        for (int level = 0; level < first.partitions().size(); level++) {
            String name = first.partitions().get(level).column();
            // Some writers also keep the column in the files, with its type.
            if (stored.stream().noneMatch(column -> column.name().equals(name))) {
                columns.add(
                        new ParquetColumn(name, Optional.of(StoredType.TEXT), Optional.empty(), Form.NULLABLE, level));
            }
        }
        types = new StoredType[columns.size()];
        for (int column = 0; column < types.length; column++) {
            types[column] = columns.get(column).type().orElse(null);
        }
    }

    Header header() {
        return Header.of(table, columns.stream().map(ParquetColumn::name).toList(), this);
    }

    String table() {
        return table;
    }

    int size() {
        return types.length;
    }

    String name(int column) {
        return columns.get(column).name();
    }

    boolean isRead(int column) {
        return types[column] != null;
    }

    /**
     * The type in which a column is stored.
     *
     * @throws TableException if the column is nested, or of a type that is not read
     */
    public StoredType type(int column) {
        StoredType type = types[column];
        if (type == null) {
            throw columns.get(column).refusal().in(table, name(column));
        }
        return type;
    }

    /** The folder that gives a part's rows their value in this column, unless the files hold it. */
    Optional<Partition> partition(ParquetPart part, int column) {
        return column < storedColumns
                ? Optional.empty()
                : Optional.of(part.partitions().get(columns.get(column).chunk()));
    }

    /** Names the columns that a command passes over, if it gets to its end at all. */
    Optional<Problem> warning() {
        List<String> names = columns.stream()
                .filter(column -> column.type().isEmpty())
                .map(ParquetColumn::name)
                .toList();
        String words = "left out what is nested or of a type that is not read: column" + (names.size() > 1 ? "s " : " ")
                + Records.quote(names);
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(Problem.of(ParquetCode.COLUMN_NOT_READ, words).inFile(table));
    }

    /** Refuses a part that is not laid out as the first is. A column of only nulls takes the type that another gives it. */
    void admit(ParquetPart part, List<ParquetColumn> stored) {
        if (!partitionColumns(part).equals(partitionColumns(first))) {
            throw misfit(part, "it is partitioned by other columns");
        }
        for (int column = 0; column < Math.max(storedColumns, stored.size()); column++) {
            if (column == stored.size()) {
                throw misfit(part, "it lacks the column " + Records.quote(name(column)));
            }
            String found = Records.quote(stored.get(column).name());
            if (column == storedColumns) {
                throw misfit(part, "it has the further column " + found);
            } else if (!stored.get(column).name().equals(name(column))) {
                throw misfit(part, "it has the column " + found + " in place of " + Records.quote(name(column)));
            } else if (stored.get(column).form() != Form.ONLY_NULLS) {
                admitType(part, column, stored.get(column));
            }
        }
    }

    private void admitType(ParquetPart part, int column, ParquetColumn found) {
        ParquetColumn known = columns.get(column);
        if (known.form() == Form.ONLY_NULLS) {
            columns.set(column, found);
            types[column] = found.type().orElse(null);
            typedBy.set(column, part);
        } else if (!found.isLike(known)) {
            throw misfit(
                    part,
                    typedBy.get(column),
                    "its column " + Records.quote(found.name()) + " has another type, " + found.typeWords()
                            + " in place of " + known.typeWords());
        }
    }

    private static List<String> partitionColumns(ParquetPart part) {
        return part.partitions().stream().map(Partition::column).toList();
    }

    private TableException misfit(ParquetPart part, String difference) {
        return misfit(part, first, difference);
    }

    private static TableException misfit(ParquetPart part, ParquetPart other, String difference) {
        String words = "is unlike " + other.name() + ": " + difference
                + ". Write all the parts with one schema, or name one file";
        return new TableException(Problem.of(ParquetCode.NOT_ONE_TABLE, words).inFile(part.name()));
    }
}
