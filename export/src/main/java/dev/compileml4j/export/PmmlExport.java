package dev.compileml4j.export;

import dev.compileml4j.export.pmml.PmmlParityKit;
import dev.compileml4j.export.pmml.ScorecardDocument;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import java.util.Map;

/**
 * An artifact as a PMML 4.4 {@code Scorecard}, which takes a record's own columns and gives the runtime's integers and
 * adverse reason codes. The text is the same on every run. Immutable.
 *
 * <pre>{@code
 * Files.writeString(Path.of("decision.pmml"), PmmlExport.of(artifact).withReasons(4).xml());
 * }</pre>
 */
public final class PmmlExport {
    private final Artifact artifact;
    private final int topK;

    private PmmlExport(Artifact artifact, int topK) {
        this.artifact = artifact;
        this.topK = topK;
    }

    /** An export with as many reasons as the artifact gives. */
    public static PmmlExport of(Artifact artifact) {
        return new PmmlExport(artifact, Artifacts.content(artifact).topK());
    }

    /** The same export with output fields for up to this many adverse reasons. */
    public PmmlExport withReasons(int topK) {
        if (topK < 0) {
            throw new IllegalArgumentException("the number of reasons cannot be negative: " + topK);
        }
        return new PmmlExport(artifact, topK);
    }

    /**
     * The document, which is to be stored as UTF-8.
     *
     * @throws ExportException if a tree is deeper than 2, the scorecard would be too large or its sums not exact, or XML
     *     cannot hold some text of the artifact
     */
    public String xml() {
        return ExportException.thrownBy(() -> new ScorecardDocument(artifact, topK).xml());
    }

    /**
     * The files that prove this export on the user's own engine, and their README, by file name.
     *
     * @throws ExportException where {@link #xml} would
     */
    public Map<String, String> parityKit() {
        return ExportException.thrownBy(() -> new PmmlParityKit(new ScorecardDocument(artifact, topK)).files());
    }
}
