package dev.compileml4j.parquet.read;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.parquet.column.StatedType;
import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.page.ParquetCode;
import dev.compileml4j.parquet.page.ParquetFault;
import dev.compileml4j.parquet.stated.RangeIndex;
import dev.compileml4j.parquet.stated.StatedColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A column at the top of a file's schema.
 *
 * @param type absent for a column that is not read
 * @param stated what its writer says of it beside the schema
 * @param chunk the position of its first chunk in each row group; a nested column may have several
 */
record ParquetColumn(String name, Optional<StoredType> type, Optional<StatedType> stated, Form form, int chunk) {
    /** How a file holds the values. */
    enum Form {
        REQUIRED,
        NULLABLE,
        NESTED,
        /** The null type, which a writer gives a column when it has seen no value. */
        ONLY_NULLS,
        /** They follow from the file's {@link RangeIndex}, and have no chunk. */
        RANGE
    }

    private static Form formOf(SchemaElement top) {
        if (top.getNum_children() > 0 || top.getRepetition_type() == FieldRepetitionType.REPEATED || !top.isSetType()) {
            return Form.NESTED;
        } else if (top.getRepetition_type() != FieldRepetitionType.OPTIONAL) {
            return Form.REQUIRED;
        }
        return top.isSetLogicalType() && top.getLogicalType().isSetUNKNOWN() ? Form.ONLY_NULLS : Form.NULLABLE;
    }

    private static ParquetColumn of(SchemaElement top, Optional<StatedType> stated, int chunk) {
        Form form = formOf(top);
        Optional<StoredType> stored = form == Form.NESTED ? Optional.empty() : StoredType.of(top);
        Optional<StoredType> type = stated.isEmpty() ? stored : stored.flatMap(plain -> plain.as(stated.get()));
        return new ParquetColumn(TextCells.trim(top.getName()), type, stated, form, chunk);
    }

    /** The schema is a tree, listed parents first. */
    static List<ParquetColumn> listOf(List<SchemaElement> schema, StatedColumns stated) {
        List<ParquetColumn> columns = new ArrayList<>();
        int chunks = 0;
        int at = 1;
        while (at < schema.size()) {
            SchemaElement top = schema.get(at);
            columns.add(of(top, Optional.ofNullable(stated.types().get(top.getName())), chunks));
            for (long open = 1; open > 0; open--, at++) {
                if (at == schema.size()) {
                    throw ParquetFault.damaged("its schema ends within a column");
                }
                open += Math.max(0, schema.get(at).getNum_children());
                chunks +=
                        schema.get(at).getNum_children() <= 0 && schema.get(at).isSetType() ? 1 : 0;
            }
        }
        if (schema.isEmpty() || schema.get(0).getNum_children() != columns.size()) {
            throw ParquetFault.damaged("its schema miscounts its columns");
        }
        // It comes last, where pandas puts an index that it does store. A column of the same name stands for it.
        stated.index()
                .map(index -> TextCells.trim(index.name()))
                .filter(name ->
                        columns.stream().noneMatch(column -> column.name().equals(name)))
                .ifPresent(name -> columns.add(
                        new ParquetColumn(name, Optional.of(StoredType.INTEGER), Optional.empty(), Form.RANGE, -1)));
        return columns;
    }

    /** What a message calls its type. */
    String typeWords() {
        return form == Form.NESTED
                ? "nested"
                : type.map(StoredType::words)
                        .or(() -> stated.map(StatedType::words))
                        .orElse("a type that is not read");
    }

    /** Whether the column of another part is the same. Only one of them need allow nulls. */
    boolean isLike(ParquetColumn other) {
        return name.equals(other.name)
                && ((type.isPresent() && other.type.isPresent())
                        ? type.get().isLike(other.type.get())
                        : type.isEmpty() && other.type.isEmpty());
    }

    /** Why a column that has no type is not read. */
    ParquetFault refusal() {
        return form == Form.NESTED
                ? new ParquetFault(
                        ParquetCode.NESTED_COLUMN,
                        "it is nested (a list, a map or a struct), but a cell holds one value."
                                + " Give its parts columns of their own, or leave it out")
                : new ParquetFault(
                        ParquetCode.UNSUPPORTED_PARQUET,
                        "its type"
                                + stated.map(named -> ", " + Records.quote(named.words()) + ",")
                                        .orElse("")
                                + " is not read. Cast it to a number, text, a boolean or a date, or leave it out");
    }
}
