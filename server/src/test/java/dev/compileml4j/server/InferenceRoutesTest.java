package dev.compileml4j.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.testkit.TestJson;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InferenceRoutesTest extends WithServer {
    private static final String INFER = "/v2/models/loans/infer";

    static String tensors(List<ObjectNode> records) {
        List<String> inputs = new ArrayList<>();
        records.get(0)
                .fieldNames()
                .forEachRemaining(name -> inputs.add(tensor(
                        name,
                        name.matches("loan_id|housing") ? "BYTES" : "FP64",
                        "[" + records.size() + "]",
                        records.stream().map(record -> record.get(name)).toList())));
        return "{\"id\":\"r1\",\"inputs\":" + inputs + "}";
    }

    private static String tensor(String name, String type, String shape, Object data) {
        return "{\"name\":\"%s\",\"datatype\":\"%s\",\"shape\":%s,\"data\":%s}".formatted(name, type, shape, data);
    }

    @Test
    void theOutputsAreTheStoredColumnsAndPayloads() throws Exception {
        it.contributions = true;
        it.start();
        JsonNode metadata = it.get("/v2/models/loans").ok();
        String version = metadata.at("/versions/0").asText();

        JsonNode answer = it.post("/v2/models/loans/versions/" + version + "/infer", tensors(TestServer.applicants()))
                .ok();

        List<JsonNode> stored = TestServer.storedDecisions();
        assertThat(answer.get("id").asText()).isEqualTo("r1");
        assertThat(answer.get("model_version")).isEqualTo(stored.get(0).get("artifact_hash"));
        assertThat(answer.get("outputs").findValues("name"))
                .isEqualTo(metadata.get("outputs").findValues("name"));
        Map<String, JsonNode> data = new HashMap<>();
        for (JsonNode output : answer.get("outputs")) {
            data.put(output.get("name").asText(), output.get("data"));
            assertThat(output.get("shape").toString()).isEqualTo("[" + stored.size() + "]");
            assertThat(output.get("data"))
                    .allMatch(element -> switch (output.get("datatype").asText()) {
                        case "BYTES" -> element.isTextual();
                        case "INT64" -> element.isIntegralNumber();
                        default -> element.isDouble();
                    });
        }
        List<JsonNode> lines = it.lines();
        for (int at = 0; at < stored.size(); at++) {
            JsonNode expected = stored.get(at);
            assertThat(TestJson.parse(data.get("decision").get(at).asText())).isEqualTo(expected);
            for (String field : List.of("band", "latent_int", "pd", "pd_ppm", "raw_micro", "points", "action")) {
                assertThat(data.get(field).get(at)).isEqualTo(expected.get(field));
            }
            assertThat(data.get("notice_2_code").get(at).asText())
                    .isEqualTo(expected.at("/notice/1/code").asText());
            assertThat(data.get("reason_neg_1_impact").get(at).asLong())
                    .isEqualTo(expected.at("/reasons_negative/0/impact_int").asLong());
            assertThat(lines.get(at).get("id").asText() + lines.get(at).get("index"))
                    .isEqualTo("r1" + at);
        }
    }

    @Test
    void describesItselfAndItsModel() throws Exception {
        it.start();

        assertThat(it.get("/v2").ok().fieldNames()).toIterable().containsExactly("name", "version", "extensions");
        assertThat(it.get("/v2/health/live").ok().get("live").asBoolean()).isTrue();
        assertThat(it.get("/v2/models/loans/ready").ok()).hasToString("{\"name\":\"loans\",\"ready\":true}");
        assertThat(it.get("/v2/models/loans").ok().at("/inputs/7"))
                .hasToString("{\"name\":\"housing\",\"datatype\":\"BYTES\",\"shape\":[-1]}");
        assertThat(it.get("/v2/models/cards/ready").error(404)).contains("loans");
        assertThat(it.get("/v2/models/loans/versions/1").error(404)).contains("not in service");
    }

    @Test
    void takesElementsAsBytesOrNestedAndAFloatAsItsShortestDecimal() throws Exception {
        it.start();
        ByteBuffer bytes = ByteBuffer.allocate(100).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putFloat(88.1f)
                .putDouble(Double.NaN)
                .putInt(4)
                .put("ôwn".getBytes(UTF_8))
                .put((byte) 200)
                .putLong(-9);
        String sized = "{\"name\":\"%s\",\"datatype\":\"%s\",\"shape\":[1],\"parameters\":{\"binary_data_size\":%s}}";
        String json = "{\"outputs\":[{\"name\":\"band\"}],\"inputs\":"
                + List.of(
                        sized.formatted("never_late_pct", "FP32", 4),
                        sized.formatted("income", "FP64", 8),
                        tensor("savings", "FP32", "[1,1]", "[[22.200000762939453]]"),
                        sized.formatted("housing", "BYTES", 8),
                        sized.formatted("age", "UINT8", 1),
                        sized.formatted("file_months", "INT64", 8),
                        tensor("inquiries", "FP32", "[1]", "[1.23456789012]"),
                        tensor("late_30", "INT32", "[]", "0"),
                        tensor("late_90", "INT32", "[1]", "[1]"))
                + "}";
        byte[] body = ByteBuffer.allocate(json.length() + bytes.position())
                .put(json.getBytes(UTF_8))
                .put(bytes.flip())
                .array();

        JsonNode answer = it.post(INFER, body, InferenceRequest.JSON_LENGTH_HEADER, "" + json.length())
                .ok();

        assertThat(answer.get("outputs").findValuesAsText("name")).containsExactly("band");
        assertThat(it.log)
                .content()
                .contains("\"record\":{\"never_late_pct\":88.1,\"income\":null,\"savings\":22.2,\"housing\":\"ôwn\","
                        + "\"age\":200,\"file_months\":-9,\"inquiries\":1.23456789012,\"late_30\":0,\"late_90\":1}");
        for (int length : new int[] {body.length - 1, body.length + 1}) {
            it.post(INFER, Arrays.copyOf(body, length), InferenceRequest.JSON_LENGTH_HEADER, "" + json.length())
                    .error(400);
        }
    }

    @Test
    void whatIsNotOneTableOfNamedColumnsIsRefused() throws Exception {
        it.start();
        String age = tensor("age", "FP64", "[2]", "[1,2]");
        Map<Object, String> causes = Map.of(
                List.of(), "no \"inputs\"",
                List.of(tensor("input-0", "FP64", "[1,9]", "[[1,2,3,4,5,6,7,8,9]]")), "one tensor for each input",
                List.of(tensor("age", "FP64", "[3]", "[1,2]")), "its shape says 3",
                List.of(tensor("age", "FP16", "[1]", "[1]")), "FP64",
                List.of(age, age), "two tensors",
                List.of(age, tensor("income", "FP64", "[1]", "[1]")), "one for every record",
                List.of("{\"name\":\"age\"}"), "datatype");
        for (Map.Entry<Object, String> cause : causes.entrySet()) {
            assertThat(it.post(INFER, "{\"inputs\":" + cause.getKey() + "}").error(400))
                    .contains(cause.getValue());
        }
        assertThat(it.post(INFER, "{\"inputs\":[" + age + "]}").error(422)).contains("savings");
        assertThat(it.post(INFER, "{\"outputs\":[{\"name\":\"x\"}],\"inputs\":[" + age + "]}")
                        .error(400))
                .contains("no output \"x\"");
        String longName = tensor("n".repeat(40_000), "INT8", "[1000]", Collections.nCopies(1000, 1));
        assertThat(it.post(INFER, "{\"inputs\":[" + longName + "]}").error(413)).contains("too large");
        assertThat(it.log).isEmptyFile();
    }
}
