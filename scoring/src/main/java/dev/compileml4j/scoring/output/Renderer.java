package dev.compileml4j.scoring.output;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.function.Consumer;

/** Turns decisions into bytes. Several threads render at once, and one writes. */
interface Renderer {
    /** Writes whatever comes before the first decision. */
    void begin(OutputFile out);

    /** Renders a block, and returns what writes the result. */
    Consumer<OutputFile> render(ScoredBlock block);
}
