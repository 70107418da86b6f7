package dev.compileml4j.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.RandomArtifact;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two executor JVMs, which get the jar and the artifact only from the driver. The driver runs no task. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class SeparateExecutorsIT {
    private static final List<Process> executors = new ArrayList<>();
    private static SparkSession spark;

    @TempDir
    static Path folder;

    @BeforeAll
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    static void start() throws IOException, InterruptedException {
        spark = TestSpark.builder(LoopbackCluster.MASTER)
                .config("spark.jars", TestSpark.productJar().toString())
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .getOrCreate();
        executors.add(startExecutor("1"));
        executors.add(startExecutor("2"));
        // The driver is listed too.
        while (spark.sparkContext().statusTracker().getExecutorInfos().length <= executors.size()) {
            for (int i = 0; i < executors.size(); i++) {
                assertThat(executors.get(i).waitFor(100, TimeUnit.MILLISECONDS))
                        .as("executor %d ended: %s", i + 1, Files.readString(folder.resolve((i + 1) + "/log")))
                        .isFalse();
            }
        }
    }

    private static Process startExecutor(String id) throws IOException {
        Path home = Files.createDirectory(folder.resolve(id));
        String driver = "spark://CoarseGrainedScheduler@127.0.0.1:"
                + spark.sparkContext().getConf().get("spark.driver.port");
        String arguments = "--driver-url " + driver + " --executor-id " + id + " --cores 1 --app-id "
                + spark.sparkContext().applicationId() + " --hostname 127.0.0.1 --bind-address 127.0.0.1";
        return TestSpark.jvm("org.apache.spark.executor.CoarseGrainedExecutorBackend", List.of(arguments.split(" ")))
                .directory(home.toFile())
                .redirectOutput(home.resolve("log").toFile())
                .start();
    }

    @AfterAll
    static void stop() throws InterruptedException {
        spark.stop();
        for (Process executor : executors) {
            executor.destroy();
            executor.waitFor();
        }
    }

    @Test
    void aDataFrameEqualsTheRuntimeOnEveryRow() {
        String json = RandomArtifact.ordinary(12, 120, 7).json();
        Parity parity = new Parity(Decider.of(Artifacts.seal(JsonReader.read(json))), EdgeRows.of(json, 10_000, 7));
        SparkDecider decider = SparkDecider.of(spark, parity.decider().artifact());

        parity.assertEqualTo(decider.withContributions().decide(parity.table(spark)));
    }

    @Test
    void theCsvJobEqualsTheRuntimeOnEveryRow() throws IOException {
        ConformanceCase example = new ConformanceCase("typical");
        String out = folder.resolve("out").toString();
        StringWriter messages = new StringWriter();
        String[] arguments = {
            example.artifact().toString(), "--csv", example.rowsCsv().toString(), "--contributions", "--out", out
        };

        assertThat(ScoreJobCommand.run(() -> spark, new PrintWriter(messages, true), arguments))
                .as("%s", messages)
                .isZero();
        new Parity(Decider.load(example.artifact()), example.rows())
                .assertEqualTo(spark.read().parquet(out));
    }
}
