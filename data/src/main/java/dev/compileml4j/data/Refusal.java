package dev.compileml4j.data;

import java.util.List;

/** An exception that gives its causes as data. Its message is theirs, a line each. */
public interface Refusal {
    /** Every cause that was found. There is at least one. */
    List<Problem> problems();
}
