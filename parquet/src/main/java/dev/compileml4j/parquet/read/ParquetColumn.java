package dev.compileml4j.parquet.read;

import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.page.ParquetCode;
import dev.compileml4j.parquet.page.ParquetFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A column at the top of a file's schema.
 *
 * @param type absent for a column that is not read
 * @param chunk the position of its first chunk in each row group; a nested column may have several
 */
record ParquetColumn(String name, Optional<StoredType> type, boolean nested, boolean nullable, int chunk) {
    /** The schema is a tree, listed parents first. */
    static List<ParquetColumn> listOf(List<SchemaElement> schema) {
        List<ParquetColumn> columns = new ArrayList<>();
        int chunks = 0;
        int at = 1;
        while (at < schema.size()) {
            SchemaElement top = schema.get(at);
            boolean nested = top.getNum_children() > 0 || top.getRepetition_type() == FieldRepetitionType.REPEATED;
            columns.add(new ParquetColumn(
                    TextCells.trim(top.getName()),
                    nested || !top.isSetType() ? Optional.empty() : StoredType.of(top),
                    nested || !top.isSetType(),
                    top.getRepetition_type() == FieldRepetitionType.OPTIONAL,
                    chunks));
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
        return columns;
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
        return nested
                ? new ParquetFault(
                        ParquetCode.NESTED_COLUMN,
                        "it is nested (a list, a map or a struct), but a cell holds one value."
                                + " Give its parts columns of their own, or leave it out")
                : new ParquetFault(
                        ParquetCode.UNSUPPORTED_PARQUET,
                        "its type is not read. Cast it to a number, text, a boolean or a date, or leave it out");
    }
}
