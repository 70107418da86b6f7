package dev.compileml4j.compiler;

import dev.compileml4j.data.Problem;

/** Hears from a compilation while it runs. Calls come from any thread, one at a time. */
public interface CompileListener {
    /** Reports that {@code done} of the {@code total} steps of a stage, such as "reading", are finished. */
    default void progress(String stage, int done, int total) {}

    /** Passes on, as soon as it is known, a warning that will also be in {@link Compilation#problems()}. */
    default void warning(Problem problem) {
        warning(problem.message());
    }

    /** Hears each warning's message, unless {@link #warning(Problem)} is overridden. */
    default void warning(String message) {}
}
