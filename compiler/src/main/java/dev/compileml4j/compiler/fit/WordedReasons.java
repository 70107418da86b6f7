package dev.compileml4j.compiler.fit;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.runtime.spec.ReasonEntry;
import java.util.Map;

/**
 * The user's words, from the recipe and the reason dictionary together.
 *
 * @param byFeature the specification's entries, in which generated text fills some gaps
 * @param byColumn only what the user wrote, for notices
 */
public record WordedReasons(Map<String, ReasonEntry> byFeature, Map<String, ColumnWording> byColumn) {}
