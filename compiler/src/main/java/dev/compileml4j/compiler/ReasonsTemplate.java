package dev.compileml4j.compiler;

import dev.compileml4j.compiler.recipe.TemplatePrinter;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;

/**
 * A reason dictionary to fill in.
 *
 * <pre>{@code
 * Files.writeString(Path.of("reasons.json"), ReasonsTemplate.print(artifact));
 * }</pre>
 */
public final class ReasonsTemplate {
    private ReasonsTemplate() {}

    /**
     * The artifact's own wording as JSON, with an empty string for each code and each sentence that a notice can need and
     * that nobody has written. Once those are filled in, no notice has a generated sentence for any column.
     */
    public static String print(Artifact artifact) {
        return TemplatePrinter.print(Artifacts.content(artifact));
    }
}
