package dev.compileml4j.compiler.input;

import dev.compileml4j.model.provenance.SourceScale;

/** A regressor's output that is not the probability of a bad outcome. */
public record RegressorScale(SourceScale reading, OutputRange outputs) {}
