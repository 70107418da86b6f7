package dev.compileml4j.scoring.output;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Turns decisions into bytes. Several threads render at once, and one writes. */
public interface Renderer {
    /** A way to lay decisions out: a {@link Format}, or one whose libraries are in another module. */
    @FunctionalInterface
    interface Layout {
        /**
         * A renderer for one result.
         *
         * @param header that of the table that the kept columns are in
         * @param numbered whether rows may be left out, so that a result's place does not tell its row
         */
        Renderer renderer(Decider decider, Detail detail, List<KeptColumn> kept, Header header, boolean numbered);
    }

    /** Offers the writing thread help. The executor may never run a task, and the bytes must not depend on that. */
    default void takeHelpFrom(Executor workers) {}

    /** Writes whatever comes before the first decision. */
    void begin(OutputFile out);

    /** Renders a block, and returns what writes the result. */
    Consumer<OutputFile> render(ScoredBlock block);

    /** Writes whatever comes after the last decision. */
    default void end(OutputFile out) {}
}
