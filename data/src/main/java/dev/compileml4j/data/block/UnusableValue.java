package dev.compileml4j.data.block;

import dev.compileml4j.data.Sentence;

/**
 * What a cell holds in place of a value, such as a formula's error or a nested list. It makes its row bad only where
 * its column is used, and is never taken for a label there.
 *
 * @param text what a kept column shows, which is neither a number nor a missing marker
 * @param cause with the remedy, to follow the text in a sentence
 */
public record UnusableValue(String text, Sentence cause) {}
