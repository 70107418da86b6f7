package dev.compileml4j.server;

import static dev.compileml4j.server.TestServer.RECORD;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.Artifact;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DecideRouteTest extends WithServer {
    @Test
    void answersAndLogsTheStoredDecisions() throws Exception {
        it.contributions = true;
        it.start();
        List<ObjectNode> records = TestServer.applicants();
        List<String> requests = IntStream.range(0, records.size())
                .mapToObj(at -> "{\"id\":" + at + ",\"record\":" + records.get(at) + "}")
                .toList();

        TestServer.Answer answer = it.post("/decide", requests);

        List<JsonNode> stored = TestServer.storedDecisions();
        List<JsonNode> lines = it.lines();
        JsonNode answers = answer.ok();
        assertThat(answers).hasSameSizeAs(stored).hasSameSizeAs(lines);
        for (int at = 0; at < stored.size(); at++) {
            assertThat(((ObjectNode) answers.get(at)).remove("id").asInt()).isEqualTo(at);
            assertThat(answers.get(at))
                    .isEqualTo(stored.get(at))
                    .isEqualTo(lines.get(at).get("decision"));
            assertThat(lines.get(at).get("record")).isEqualTo(records.get(at));
        }
        JsonNode last = lines.get(lines.size() - 1);
        assertThat(answer.response().headers().firstValue("Decision-Log-Hash"))
                .hasValue(last.get("hash").asText());
        assertThat(answer.response().headers().firstValue("Decision-Log-Seq"))
                .hasValue(last.get("seq").asText());
    }

    @Test
    void takesARecordAloneAndGivesItAnId() throws Exception {
        it.start();
        String typed = "\ufeff"
                + RECORD.replace("6500", "\n 6.50e3").replace("null", "NaN").replace("own", " OWN");

        JsonNode answer = it.post("/decide", typed, "Content-Type", "application/x-www-form-urlencoded")
                .ok();

        assertThat(answer.get("raw_micro"))
                .isEqualTo(TestServer.storedDecisions().get(0).get("raw_micro"));
        assertThat(answer.has("contributions")).isFalse();
        assertThat(it.lines().get(0).get("id")).isEqualTo(answer.get("id"));
        assertThat(it.log)
                .content()
                .contains("\"record\":{\"savings\":6.50e3,", "\"income\":null,\"housing\":\" OWN\"");
        assertThat(it.post("/decide", "{\"id\":\"é\\n\"," + RECORD.substring(1))
                        .ok()
                        .get("id")
                        .asText())
                .isEqualTo("é\n");
        assertThat(it.post("/decide", "{\"id\":18.0," + RECORD.substring(1))
                        .ok()
                        .get("id"))
                .hasToString("18");
        assertThat(it.post("/decide", "[]").ok()).isEmpty();
    }

    @Test
    void aBadRecordGetsEachFieldsFaultAndNothingIsLogged() throws Exception {
        it.start();
        String bad = RECORD.replace("6500", "\"lots\"")
                .replace("\"age\"", "\"agee\"")
                .replace("\"own\"", "[1]");

        TestServer.Answer answer = it.post("/decide", List.of(RECORD, bad));

        assertThat(answer.error(422)).contains("1 of the 2 records", "savings");
        assertThat(answer.json().get("faults"))
                .extracting(fault -> fault.get("index") + " "
                        + fault.get("field").asText() + " " + fault.get("code").asText())
                .containsExactly("1 savings not_a_number", "1 housing unsupported_type", "1 age absent");
        assertThat(it.log).isEmptyFile();
        assertThat(it.metric("refused_records_total{model='loans',role='served'}"))
                .isEqualTo(1);
    }

    @Test
    void aMalformedBodyIsToldWhy() throws Exception {
        it.start();
        Map<String, String> causes = new LinkedHashMap<>();
        causes.put("", "empty");
        causes.put("savings=1", "not valid JSON");
        causes.put("{\"savings\":", "not valid JSON");
        causes.put(RECORD + "\n" + RECORD, "in a list");
        causes.put("[6500, 5]", "a record alone");
        causes.put("{\"record\":[6500, 5]}", "named values");
        causes.put("{\"age\":1," + RECORD.substring(1), "Duplicate");
        causes.put("{\"id\":1.5,\"record\":" + RECORD + "}", "an id is");
        causes.put("{\"id\":\"\\ud800\",\"record\":" + RECORD + "}", "surrogate");
        causes.put("{\"id\":\"" + "x".repeat(257) + "\",\"record\":" + RECORD + "}", "256 characters");
        causes.put("{\"artifact\":\"best.json\",\"record\":" + RECORD + "}", "only \"id\" and \"record\"");
        causes.put("{\"a\":" + "[".repeat(100_000), "16 levels");
        causes.put("{\"a\":" + "1".repeat(100_000) + "}", "too long");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            assertThat(it.post("/decide", cause.getKey()).error(400)).contains(cause.getValue());
        }
        assertThat(it.post("/decide", RECORD.replace("own", "münchen").getBytes(ISO_8859_1))
                        .error(400))
                .contains("UTF-8");
        assertThat(it.post("/decide", RECORD, "Content-Encoding", "gzip").error(415))
                .contains("compression");
        assertThat(it.get("/decide").error(405)).contains("POST");
        assertThat(it.log).isEmptyFile();
    }

    @Test
    void noDamageToABodyIsAFaultOfTheServer() throws Exception {
        it.start();
        Random random = new Random(3);
        String tensors = InferenceRoutesTest.tensors(TestServer.applicants().subList(0, 2));
        byte[] marks = "{}[]\",:-.0e\\nNtu \u00ff".getBytes(ISO_8859_1);
        int decided = 0;
        for (int trial = 0; trial < 600; trial++) {
            boolean plain = trial % 2 == 0;
            byte[] body = (plain ? "[{\"id\":1,\"record\":" + RECORD + "}," + RECORD + "]" : tensors).getBytes(UTF_8);
            body[random.nextInt(body.length)] = marks[random.nextInt(marks.length)];
            TestServer.Answer answer = it.post(plain ? "/decide" : "/v2/models/loans/infer", body);
            assertThat(answer.status()).as(new String(body, UTF_8)).isIn(200, 400, 413, 422);
            decided += answer.status() == 200 ? 2 : 0;
        }
        assertThat(it.lines()).hasSize(decided).isNotEmpty();
        assertThat(it.warnings).isEmpty();
    }

    @Test
    void aRouteNamesAModelAndNeverAFile() throws Exception {
        Path other = TestServer.STORED.resolve("best.json");
        it.models.add(new ServerSettings.NamedFile("car loans", other));
        it.start();
        Files.copy(other, folder.resolve("best.json"));

        assertThat(it.post("/decide/car%20loans", RECORD)
                        .ok()
                        .get("artifact_hash")
                        .asText())
                .isEqualTo(Artifact.load(other).hash());
        assertThat(it.lines().get(0).get("model").asText()).isEqualTo("car loans");
        for (String path : List.of("/decide/best", "/decide/best.json", "/v2/repository/models/best/load")) {
            assertThat(it.post(path, RECORD).error(404)).contains("no such");
        }
        assertThat(it.get("/log.jsonl").error(404)).contains("no such route");
    }

    @Test
    void theMetricsCountWhatTheStoredDecisionsSay() throws Exception {
        it.start();
        it.post("/decide", TestServer.applicants()).ok();
        it.post("/decide", RECORD.replace("own", "boat").replace("27", "127").replace("null", "50000"))
                .ok();

        List<JsonNode> decisions =
                it.lines().stream().map(line -> line.get("decision")).toList();
        String model = "model='loans',role='served'}";
        assertThat(it.metric("decisions_total{" + model)).isEqualTo(decisions.size());
        for (String field : List.of("band", "action")) {
            for (JsonNode value : decisions.stream()
                    .map(decision -> decision.get(field))
                    .distinct()
                    .toList()) {
                assertThat(it.metric(field + "s_total{" + field + "=" + value + "," + model))
                        .isEqualTo(decisions.stream()
                                .filter(decision -> decision.get(field).equals(value))
                                .count());
            }
        }
        for (String series : List.of(
                "income missing missing_inputs", "housing unseen unseen_categories", "age out_of_range out_of_range")) {
            String[] words = series.split(" ", -1);
            assertThat(it.metric("unusual_inputs_total{input='" + words[0] + "',kind='" + words[1] + "'," + model))
                    .isPositive()
                    .isEqualTo(decisions.stream()
                            .filter(decision ->
                                    decision.path(words[2]).toString().contains('"' + words[0] + '"'))
                            .count());
        }
        assertThat(it.metric("log_seq")).isEqualTo(decisions.size());
    }
}
