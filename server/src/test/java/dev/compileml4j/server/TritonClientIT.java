package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.testkit.Prerequisite;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real client of the Open Inference Protocol. TEST_PYTHON names a Python that has tritonclient for HTTP. */
class TritonClientIT extends WithServer {
    private static final String CLIENT = """
            import csv, sys, numpy, tritonclient.http as http

            client = http.InferenceServerClient(sys.argv[1])
            assert client.is_server_live() and client.is_server_ready() and client.is_model_ready("loans")
            model = client.get_model_metadata("loans")
            rows = list(csv.DictReader(open(sys.argv[2])))
            inputs = []
            for described in model["inputs"]:
                cells = [row[described["name"]] for row in rows]
                if described["datatype"] == "BYTES":
                    values = numpy.array(cells, dtype=object)
                else:
                    values = numpy.array([float(cell or "nan") for cell in cells])
                inputs.append(http.InferInput(described["name"], [len(rows)], described["datatype"]))
                inputs[-1].set_data_from_numpy(values, binary_data=sys.argv[3] == "true")
            result = client.infer("loans", inputs, model_version=model["versions"][0])
            outputs = {output["name"]: result.as_numpy(output["name"]) for output in model["outputs"]}
            for row in zip(outputs["raw_micro"], outputs["action"], outputs["notice_1_code"]):
                print(*row)
            """;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void getsTheStoredDecisions(boolean binary) throws Exception {
        String python = System.getenv("TEST_PYTHON");
        Prerequisite.require(python != null, "TEST_PYTHON");
        it.start();
        Path errors = folder.resolve("errors");

        Process client = new ProcessBuilder(
                        python,
                        "-c",
                        CLIENT,
                        URI.create(it.server.url()).getAuthority(),
                        TestServer.STORED.resolve("applicants.csv").toString(),
                        String.valueOf(binary))
                .redirectError(errors.toFile())
                .start();
        List<String> printed = client.inputReader(UTF_8).lines().toList();

        assertThat(client.waitFor()).as(Files.readString(errors)).isZero();
        assertThat(printed)
                .isEqualTo(TestServer.storedDecisions().stream()
                        .map(stored -> stored.get("raw_micro") + " "
                                + stored.get("action").asText() + " "
                                + stored.at("/notice/0/code").asText())
                        .toList());
    }
}
