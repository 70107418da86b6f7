package dev.compileml4j.runtime;

import java.util.List;

/**
 * What was unusual in one record, as the names of its columns. None of it changes an integer.
 *
 * @param missing those that had no value
 * @param unseen those whose label the artifact does not store, being new, or rare in training
 * @param outOfRange those whose number lies outside the range seen in training
 */
public record Unusual(List<String> missing, List<String> unseen, List<String> outOfRange) {
    /** For an ordinary record, and for numeric features. */
    public static final Unusual NONE = new Unusual(List.of(), List.of(), List.of());

    /** Copies the lists. */
    public Unusual {
        missing = List.copyOf(missing);
        unseen = List.copyOf(unseen);
        outOfRange = List.copyOf(outOfRange);
    }
}
