package dev.compileml4j.export;

import dev.compileml4j.export.onnx.DecisionGraph;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import java.util.Map;

/**
 * An artifact as one ONNX model of standard operators, which takes a record's own columns and gives the runtime's
 * integers, reasons and notice. The bytes are the same on every run. Immutable.
 *
 * <pre>{@code
 * Files.write(Path.of("decision.onnx"), OnnxExport.of(artifact).model());
 * }</pre>
 */
public final class OnnxExport {
    private final Artifact artifact;
    private final int topK;

    private OnnxExport(Artifact artifact, int topK) {
        this.artifact = artifact;
        this.topK = topK;
    }

    /** An export with the artifact's own number of reasons. */
    public static OnnxExport of(Artifact artifact) {
        return new OnnxExport(artifact, Artifacts.content(artifact).topK());
    }

    /** The same export with up to this many adverse reasons, and as many favorable ones. */
    public OnnxExport withReasons(int topK) {
        if (topK < 0) {
            throw new IllegalArgumentException("the number of reasons cannot be negative: " + topK);
        }
        return new OnnxExport(artifact, topK);
    }

    /**
     * The file's bytes.
     *
     * @throws ExportException if the artifact has trees deeper than 2, no input, or tables past the limit
     */
    public byte[] model() {
        return ExportException.thrownBy(() -> new DecisionGraph(artifact, topK).model());
    }

    /**
     * The files that prove this export on the user's own runtime, and their README, by file name.
     *
     * @throws ExportException where {@link #model} would
     */
    public Map<String, String> parityKit() {
        return ExportException.thrownBy(() -> new DecisionGraph(artifact, topK).parityKit());
    }
}
