package dev.compileml4j.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.Prerequisite;
import dev.compileml4j.testkit.Repository;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ONNX export from Python. TEST_PYTHON names one that has pandas and ONNX Runtime. */
class ExportOnnxIT {
    /** Follows the manual's code, and holds a DataFrame of its decisions to a file that score wrote. */
    private static final String COMPARISON = """

            def assert_equal(given, path):
                expected = pandas.read_csv(path, dtype=str, keep_default_na=False).drop(columns="row", errors="ignore")
                assert list(given.columns) == list(expected.columns) and len(given) == len(expected)
                for name in expected:
                    cells = expected[name] if given[name].dtype.kind not in "if" else expected[name].replace("", "0").map(float)
                    assert given[name].tolist() == cells.tolist(), name
                print(len(given), "rows")
            """;

    @TempDir
    Path folder;

    @Test
    void theManualGoesFromADataFrameAndBack() throws Exception {
        Run.succeeding("demo", "--out", folder);

        String printed = python(0, "-c", blocks() + COMPARISON + """
                book.to_csv("book.csv", index=False)
                compileml("score with-policy.json --csv book.csv --contributions --out expected.csv")
                assert_equal(decide("decision.onnx", book), "expected.csv")

                assert decide("decision.onnx", book.iloc[:0]).shape == (0, decisions.shape[1])

                # The types that real frames have, with gaps.
                types = {"debt_to_income": "float32", "bureau_score": "Int64", "purpose": "category", "housing": object}
                assert set(types) <= {column.name for column in onnxruntime.InferenceSession("decision.onnx").get_inputs()}
                book = book.astype(types)
                book["debt_to_income"] += numpy.float32(0.1)
                book.iloc[::7] = book.iloc[::7].where(numpy.zeros(book.iloc[::7].shape, bool))
                book["status"] = "Good"
                book.to_csv("book.csv", index=False)
                compileml("score with-policy.json --csv book.csv --contributions --out expected.csv")
                assert_equal(decide("decision.onnx", book), "expected.csv")
                """);

        assertThat(printed).endsWith("8000 rows\n8000 rows\n");
    }

    @ParameterizedTest
    @CsvSource({
        "taiwan.csv, 30000, --y-col default_payment_next_month --ignore ID",
        "adult.csv, 32561, --y-col classification --bad-value >50K --ignore fnlwgt"
    })
    void everyRowOfAPublicTableGetsTheDecisionThatScoreGives(String table, int rows, String flags) throws Exception {
        Path book = Repository.shared("data/" + table);
        Path model = folder.resolve("model.json");
        Path artifact = folder.resolve("decision.json");
        Run.succeeding(Stream.concat(
                        Stream.of("compile", "--csv", book, "--trees", 60, "--out", model), Stream.of(flags.split(" ")))
                .toArray());
        Run.succeeding("policy", model, "--csv", book, "--approval-rate", 0.7, "--out", artifact);
        Run.succeeding("score", artifact, "--csv", book, "--contributions", "--out", folder.resolve("expected.csv"));
        assertKitPasses(artifact);

        String functions = blocks().replaceAll("(?m)^(?!import |def | |$).*\n", "");
        assertThat(python(
                        0,
                        "-c",
                        functions + COMPARISON
                                + "import sys; assert_equal(decide('decision.onnx', pandas.read_csv(sys.argv[1])), 'expected.csv')",
                        book.toString()))
                .isEqualTo(rows + " rows\n");
    }

    @Test
    void theKitPassesWithAnyNamesAndFailsOnAnotherModel() throws Exception {
        for (ConformanceCase conformance : ConformanceCase.all()) {
            Artifact artifact = Artifact.load(conformance.artifact());
            if (artifact.inputNames().toString().codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
                assertKitPasses(conformance.artifact());
            }
        }
        assertThat(folder.resolve("kit")).exists();
        assertKitPasses(Repository.fixture("compatibility/v2/decision.json"));
        assertKitPasses(Repository.fixture("compatibility/policy/decision.json"));

        Run.succeeding(
                "export",
                Repository.fixture("compatibility/policy/best.json"),
                "--target",
                "onnx",
                "--out",
                folder.resolve("other.onnx"));
        assertThat(python(1, "kit/check.py", "other.onnx")).contains("given and expected", "notice_1_impact");
    }

    private void assertKitPasses(Path artifact) throws Exception {
        Run.succeeding(
                "export",
                artifact,
                "--target",
                "onnx",
                "--out",
                folder.resolve("decision.onnx"),
                "--parity-kit",
                folder.resolve("kit"));
        assertThat(python(0, "kit/check.py", "decision.onnx")).endsWith("mismatches: 0\n");
    }

    private static String blocks() throws IOException {
        return Pattern.compile("(?ms)^```python\n(.*?)^```")
                .matcher(Files.readString(Repository.root().resolve("docs/pandas.md")))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }

    /** Runs in the folder, with {@code compileml} on the path. */
    private String python(int exitCode, String... arguments) throws IOException, InterruptedException {
        String python = System.getenv("TEST_PYTHON");
        Prerequisite.require(python != null, "TEST_PYTHON");
        Path launcher = Files.writeString(
                folder.resolve("compileml"),
                "#!/bin/sh\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 " + Main.class.getName() + " \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Path errors = folder.resolve("errors");
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(python), Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .redirectError(errors.toFile());
        builder.environment()
                .put(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().merge("PATH", folder.toString(), (path, ours) -> ours + File.pathSeparator + path);
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed + Files.readString(errors)).isEqualTo(exitCode);
        return printed;
    }
}
