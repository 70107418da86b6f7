package dev.compileml4j.runtime.contract;

/** What a category does with a label that it does not know. */
public sealed interface Unmatched {
    Unmatched MISSING = new AsMissing();
    Unmatched REFUSED = new Refused();

    /** It takes a code of its own, which the labels too rare to learn from share. */
    record Other(int code) implements Unmatched {}

    /** It is scored as a missing value, but reported as unseen. */
    record AsMissing() implements Unmatched {}

    /** The record gets no decision. */
    record Refused() implements Unmatched {}
}
