package dev.compileml4j.compiler.learn;

/** Hears how far training has come. Calls come from any thread, one at a time. */
@FunctionalInterface
public interface Progress {

    /** Reports that {@code done} of the {@code total} steps of a stage, such as "main effects", are finished. */
    void update(String stage, int done, int total);
}
