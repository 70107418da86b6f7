package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.learn.Progress;
import dev.compileml4j.stats.sample.ColumnStore;

/** What reading a table may use. None of it changes the result. */
public record LoadResources(ColumnStore store, int threads, Progress progress) {}
