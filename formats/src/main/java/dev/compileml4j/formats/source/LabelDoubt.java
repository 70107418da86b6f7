package dev.compileml4j.formats.source;

import dev.compileml4j.data.Sentence;
import java.util.function.Predicate;

/**
 * A feature's labels may have been misread, in a way that only a table can show.
 *
 * @param shownBy whether a cell that matches no label shows it, and so must not pass for an unseen category
 * @param complaint what to say of that cell
 */
public record LabelDoubt(Predicate<String> shownBy, Sentence complaint) {}
