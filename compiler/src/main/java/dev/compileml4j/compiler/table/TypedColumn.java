package dev.compileml4j.compiler.table;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.stats.sample.Column;
import java.util.BitSet;
import java.util.Map;

/** A column whose type is settled. */
interface TypedColumn {
    /**
     * Why a text cannot stand in its column.
     *
     * @param predicate the cause and the remedy, to follow the cell in a sentence
     */
    record CellFault(Enum<?> code, Sentence predicate) {}

    ColumnCells cells();

    /** The texts that do not fit the type, in the order in which they first occur. */
    default Map<Spelling, CellFault> strays() {
        return Map.of();
    }

    /** The column without these rows, among which are all that hold a stray text. */
    Column without(BitSet rows);
}
