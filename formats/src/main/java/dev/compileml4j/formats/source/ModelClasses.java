package dev.compileml4j.formats.source;

import java.util.Optional;

/**
 * A classifier's two classes.
 *
 * @param predicted the class whose probability the model gives
 * @param other empty if the file does not name it
 */
public record ModelClasses(String predicted, Optional<String> other) {}
