package dev.compileml4j.spark;

import dev.compileml4j.testkit.Surface;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class SurfaceTest {
    @Test
    void theJavaApiAndTheFlagsAreAsListed() throws Exception {
        List<String> surface = new ArrayList<>(Surface.javaApi("spark", "dev.compileml4j.spark"));
        ScoreJobCommand job = new ScoreJobCommand(() -> null, new PrintWriter(Writer.nullWriter()));
        surface.addAll(Surface.flags("job", new CommandLine(job).getCommandSpec()));
        Surface.assertListed("spark.txt", surface);
    }
}
