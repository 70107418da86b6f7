package dev.compileml4j.compiler.table;

import dev.compileml4j.data.Sentence;

/**
 * Why a text cannot stand in its column.
 *
 * @param predicate the cause and the remedy, to follow the cell in a sentence
 */
record CellFault(Enum<?> code, Sentence predicate) {}
