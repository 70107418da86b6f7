package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The specification's payload for each decision. The runtime lays it out, since a decision log needs nothing else.
 *
 * @param numbered whether a payload says which row it is for, as it must once rows may be left out
 */
record JsonRenderer(Artifact artifact, Detail detail, List<KeptColumn> kept, boolean numbered, boolean indented)
        implements Renderer {
    @Override
    public void begin(OutputFile out) {}

    @Override
    public Consumer<OutputFile> render(ScoredBlock block) {
        List<byte[]> lines = IntStream.range(0, block.size())
                .mapToObj(row -> payload(block, row))
                .map(payload -> indented ? JsonWriter.indented(payload) : JsonWriter.compact(payload) + "\n")
                .map(line -> line.getBytes(StandardCharsets.UTF_8))
                .toList();
        return out -> lines.forEach(out::write);
    }

    private Json.Obj payload(ScoredBlock block, int row) {
        Json.Obj payload = detail.payload(artifact, block, row);
        if (numbered) {
            payload = payload.with(DecisionColumns.ROW, block.index(row));
        }
        return kept.isEmpty() ? payload : payload.with("kept", KeptColumn.cells(kept, block, row));
    }
}
