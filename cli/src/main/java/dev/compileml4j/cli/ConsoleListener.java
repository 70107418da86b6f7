package dev.compileml4j.cli;

import dev.compileml4j.compiler.CompileListener;
import dev.compileml4j.data.Problem;

/** Shows a compilation's progress and warnings. */
record ConsoleListener(Console console) implements CompileListener {
    @Override
    public void progress(String stage, int done, int total) {
        console.progress(stage, done, total);
    }

    @Override
    public void warning(Problem problem) {
        console.warn(problem);
    }
}
