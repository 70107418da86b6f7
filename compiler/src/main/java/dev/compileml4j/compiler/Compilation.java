package dev.compileml4j.compiler;

import dev.compileml4j.data.Problem;
import dev.compileml4j.runtime.Artifact;
import java.util.List;

/** What a compilation or a recalibration made. Immutable. */
public final class Compilation {
    private final Artifact artifact;
    private final List<Problem> problems;
    private final CompileFigures figures;
    private final String summary;

    Compilation(Artifact artifact, List<Problem> problems, CompileFigures figures, String summary) {
        this.figures = figures;
        this.artifact = artifact;
        this.problems = List.copyOf(problems);
        this.summary = summary;
    }

    /** Sealed, and not yet saved. */
    public Artifact artifact() {
        return artifact;
    }

    /** What the modeller should look at before trusting the artifact. */
    public List<String> warnings() {
        return problems.stream().map(Problem::message).toList();
    }

    /** The same warnings as data. */
    public List<Problem> problems() {
        return problems;
    }

    /** The summary's figures as values. */
    public CompileFigures figures() {
        return figures;
    }

    /** Plain text for people, such as the accuracy, the bands and the hash. Its layout may change. */
    public String summary() {
        return summary;
    }
}
