package dev.compileml4j.governance.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Audit;
import dev.compileml4j.governance.Auditor;
import dev.compileml4j.governance.Difference;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The logs are the conformance suite's, which another runtime wrote. */
class AuditorTest {
    private static final ConformanceCase TYPICAL = new ConformanceCase("typical");

    @TempDir
    Path folder;

    private final List<Difference> differences = new ArrayList<>();

    private Audit audit(ConformanceCase known, List<?> lines, boolean replay) throws IOException {
        Path log = Files.write(
                folder.resolve("log.jsonl"), lines.stream().map(String::valueOf).toList());
        Auditor auditor = Auditor.of(Decider.load(known.artifact()));
        differences.clear();
        return (replay ? auditor.replaying(TableSource.of(known.rowsCsv())) : auditor).audit(log, differences::add);
    }

    static List<ObjectNode> payloads(ConformanceCase known, boolean contributions) throws IOException {
        List<ObjectNode> payloads = new ArrayList<>();
        for (JsonNode expected : known.expected()) {
            ObjectNode payload = ((ObjectNode) expected).put("elapsed_ms", 0.25);
            payloads.add(contributions ? payload : payload.without("contributions"));
        }
        return payloads;
    }

    private static int firstWithTwoReasons(List<ObjectNode> log) {
        return IntStream.range(0, log.size())
                .filter(i -> log.get(i).get("reasons_negative").size() >= 2)
                .findFirst()
                .orElseThrow();
    }

    private void expectOnly(long line, String problem) {
        assertThat(differences).extracting(Difference::line).containsExactly(OptionalLong.of(line));
        assertThat(differences.get(0).problems()).anyMatch(text -> text.contains(problem));
    }

    @ParameterizedTest
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void aSoundLogPassesAtEveryDepth(ConformanceCase known) throws IOException {
        for (boolean contributions : new boolean[] {true, false}) {
            List<ObjectNode> log = payloads(known, contributions);
            Audit audit = audit(known, log, true);

            assertThat(differences).isEmpty();
            assertThat(audit.replayed()).isEqualTo(log.size());
            assertThat(audit.withContributions()).isEqualTo(contributions ? log.size() : 0);
        }
    }

    /** Changes each value of a payload in turn, so that no field can go unchecked. */
    @Test
    void everyAlteredValueIsCaughtWithoutTheInputs() throws IOException {
        List<ObjectNode> sound = payloads(TYPICAL, true);
        ObjectNode payload = sound.get(firstWithTwoReasons(sound)).without("elapsed_ms");
        List<String> altered = new ArrayList<>();
        List<JsonNode> objects = new ArrayList<>(List.of(payload));
        List.of("reasons_negative", "reasons_positive", "contributions")
                .forEach(list -> payload.get(list).forEach(objects::add));
        for (JsonNode object : objects) {
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                JsonNode value = field.getValue();
                if (value.isValueNode()) {
                    field.setValue(TestJson.parse(
                            value.isNumber()
                                    ? String.valueOf(value.asLong() + 1)
                                    : value.isBoolean() ? "false" : "\"other\""));
                    altered.add(payload.toString());
                    field.setValue(value);
                }
            }
        }

        assertThat(audit(TYPICAL, altered, false).differing())
                .isEqualTo(altered.size())
                .isGreaterThan(50);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void reasonsOutOfOrderAreCaught(boolean contributions) throws IOException {
        List<ObjectNode> log = payloads(TYPICAL, contributions);
        int index = firstWithTwoReasons(log);
        ArrayNode reasons = (ArrayNode) log.get(index).get("reasons_negative");
        reasons.add(reasons.remove(0));

        audit(TYPICAL, log, false);

        expectOnly(index + 1, "reasons_negative[0].feature");
    }

    @Test
    void anotherRowsDecisionAddsUpButDoesNotReplay() throws IOException {
        List<ObjectNode> log = payloads(TYPICAL, true);
        log.set(4, log.get(9));

        assertThat(audit(TYPICAL, log, false).passed()).isTrue();
        assertThat(audit(TYPICAL, log, true).passed()).isFalse();
        expectOnly(5, "replaying the row");
    }

    @Test
    void missingRepeatedAndSurplusLinesAreNamed() throws IOException {
        List<ObjectNode> log = payloads(TYPICAL, false);
        IntStream.range(0, log.size()).forEach(row -> log.get(row).put("row", row));
        log.remove(2);
        log.add(6, log.get(5));
        log.add(log.get(0));

        audit(TYPICAL, log, true);

        assertThat(differences)
                .extracting(Difference::line)
                .containsExactly(OptionalLong.empty(), OptionalLong.of(7), OptionalLong.of(log.size()));
        assertThat(differences.get(0).row()).hasValue(2);
    }

    @Test
    void aBrokenLineIsNamedAndTheRestAreAudited() throws IOException {
        ObjectNode sound = payloads(TYPICAL, true).get(1);
        List<Object> log = List.of(
                "\ufeff" + sound,
                "",
                "{\"band\":",
                "[1]",
                sound.deepCopy().put("raw_micro", Long.MAX_VALUE),
                sound.deepCopy().putNull("contributions"),
                sound);

        assertThat(audit(TYPICAL, log, false).decisions()).isEqualTo(6);
        assertThat(differences)
                .extracting(difference -> difference.line().getAsLong())
                .containsExactly(3L, 4L, 5L, 6L);
    }

    @Test
    void anEmptyLogDoesNotPass() throws IOException {
        assertThat(audit(TYPICAL, List.of(), false).passed()).isFalse();
    }

    @Test
    void anEndlessLineIsRefusedWithItsPlace() throws IOException {
        List<Object> log = List.of(payloads(TYPICAL, true).get(0), "x".repeat(ByteLines.MOST_LINE_CHARS + 1));

        assertThatThrownBy(() -> audit(TYPICAL, log, false))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("log.jsonl, line 2", "longer than the limit of 8,000,000 characters");
    }
}
