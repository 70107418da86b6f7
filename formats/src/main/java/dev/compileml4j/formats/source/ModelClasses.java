package dev.compileml4j.formats.source;

/**
 * A classifier's two classes.
 *
 * @param predicted the class whose probability the model gives
 */
public record ModelClasses(String predicted, String other) {}
