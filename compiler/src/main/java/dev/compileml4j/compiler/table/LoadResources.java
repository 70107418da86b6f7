package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.learn.Progress;
import dev.compileml4j.stats.sample.ColumnStore;

/**
 * What reading a table may use. None of it changes the table that is read.
 *
 * @param forTraining whether the heap must also have room to train on the table
 */
public record LoadResources(ColumnStore store, int threads, Progress progress, boolean forTraining) {}
