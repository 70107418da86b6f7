package dev.compileml4j.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.LiteralNotices;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.RandomPolicy;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoticeTest {
    private static final String ORDINARY =
            RandomPolicy.addedTo(RandomArtifact.ordinary(12, 80, 1).json(), 1);

    @Test
    void rowsAndBatchesGiveTheNoticesOfTheLiteralDefinition() {
        Set<String> met = new TreeSet<>();
        for (int seed = 0; seed < 60; seed++) {
            RandomArtifact model =
                    seed % 2 == 0 ? RandomArtifact.irregular(2, seed) : RandomArtifact.ordinary(20, 80, seed);
            String json = RandomPolicy.addedTo(model.json(), seed);
            Decider decider = Decider.of(Documents.seal(json));
            LiteralNotices literal = new LiteralNotices(json);
            List<double[]> rows = EngineTest.withExtremes(EdgeRows.of(json, 40, seed));
            for (double[] row : rows) {
                LiteralNotices.Answer answer = answer(decider.decide(row));
                assertThat(answer).isEqualTo(literal.decide(row));
                met.add(answer.action());
                met.add(answer.notice().size() + " reasons");
                answer.notice().stream()
                        .filter(line -> line.halfMicro() <= 0)
                        .forEach(line -> met.add(line.column().isEmpty() ? "last resort" : "least better"));
            }
            EngineTest.assertBatchesAgree(decider, rows);
        }
        assertThat(met)
                .contains(
                        "approve",
                        "refer",
                        "decline",
                        "0 reasons",
                        "1 reasons",
                        "4 reasons",
                        "5 reasons",
                        "last resort",
                        "least better");
    }

    @Test
    void aBatchReadsOutTheSameNoticeWithoutObjects() {
        Decider decider = Decider.of(Documents.seal(ORDINARY));
        List<double[]> rows = EdgeRows.of(ORDINARY, 50, 1);
        Batch batch = decider.newBatch(50);
        batch.decide(EngineTest.columns(rows), 0, 50);
        for (int row = 0; row < 50; row++) {
            Decision decision = decider.decide(rows.get(row));
            assertThat(decision.score().action()).contains(batch.action(row));
            assertThat(batch.noticeSize(row)).isEqualTo(decision.notice().size());
            for (int rank = 0; rank < batch.noticeSize(row); rank++) {
                NoticeReason reason = decision.notice().get(rank);
                assertThat(batch.noticeCode(row, rank)).isEqualTo(reason.code());
                assertThat(batch.noticeMessage(row, rank)).isEqualTo(reason.message());
                assertThat(batch.noticeImpactInt(row, rank)).isEqualTo(reason.impactInt());
            }
        }
    }

    @Test
    void aBatchTellsAGapOrASpecialCodeFromTheBaselineValue() throws IOException {
        String stored = Files.readString(Repository.fixture("compatibility/policy/decision.json"));
        List<String> lines = Files.readAllLines(Repository.fixture("compatibility/policy/applicants.csv"));
        List<String> header = List.of(lines.get(0).split(","));
        for (int seed = 0; seed < 10; seed++) {
            String json = RandomPolicy.addedTo(stored, seed);
            Decider decider = Decider.of(Documents.seal(json));
            List<double[]> rows = lines.stream()
                    .skip(1)
                    .map(line -> line.split(",", -1))
                    .map(cells -> decider.encode(Row.of(header.stream()
                            .collect(Collectors.toMap(name -> name, name -> cells[header.indexOf(name)])))))
                    .toList();
            LiteralNotices literal = new LiteralNotices(json);
            rows.forEach(row -> assertThat(answer(decider.decide(row))).isEqualTo(literal.decide(row)));
            EngineTest.assertBatchesAgree(decider, rows);
        }
    }

    @Test
    void aPolicyChangesNothingElseInThePayload() {
        ObjectNode bare = (ObjectNode) TestJson.parse(ORDINARY);
        bare.remove("policy");
        Decider without = Decider.of(Documents.seal(bare.toString()));
        Decider with = Decider.of(Documents.seal(ORDINARY));
        for (double[] row : EdgeRows.of(ORDINARY, 30, 2)) {
            ObjectNode payload = (ObjectNode) TestJson.parse(with.decide(row).toJson());
            assertThat(payload.has("notice"))
                    .isEqualTo(!payload.get("action").asText().equals("approve"));
            payload.remove(List.of("action", "notice"));
            payload.put("artifact_hash", without.artifact().hash());
            assertThat(payload).isEqualTo(TestJson.parse(without.decide(row).toJson()));
        }
    }

    @Test
    void aPolicySurvivesBeingWrittenAgain() {
        ArtifactContent content = Artifacts.content(Documents.seal(ORDINARY));
        assertThat(Artifacts.content(Artifacts.seal(content)).policy())
                .isPresent()
                .isEqualTo(content.policy());
    }

    @Test
    void anotherToolsFieldOfThatNameIsNoPolicy() {
        assertThat(Documents.edited(document -> document.putObject("policy").put("cutoff", 5))
                        .policy())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /policy                   | compileml4j_policy   | 2              | needs a newer release
            /policy                   | cutoff               | 1002           | policy.cutoff
            /policy                   | refer_from           | 1001           | policy.refer_from
            /policy                   | fifth                | "none"         | policy.fifth
            /policy/last_resort       | message              | " "            | some text
            /policy/reasons/0/parts/0 | column               | "none"         | the column of an input
            /policy/reasons/0/parts/0 | features             | ["x11"]        | features[0]
            /policy/reasons/0/parts/0 | cuts                 | [2, 2]         | must increase
            /policy/reasons/0/parts/0 | ranges               | []             | one for each range
            /policy/reasons/0/parts/0 | missing              | 9              | missing
            /policy/reasons/0/parts/0 | reference_half_micro | 200000000000000000 | reference_half_micro
            """)
    void aDamagedPolicyRefusesTheArtifact(String place, String key, String value, String complaint) {
        JsonNode document = TestJson.parse(ORDINARY);
        ((ObjectNode) document.at(place)).set(key, TestJson.parse(value));
        assertThatThrownBy(() -> Documents.seal(document.toString()))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void aPolicyOnDeepTreesIsRefused() {
        String json = RandomPolicy.addedTo(new RandomArtifact(4, 5, 3, 1000, false, 1).json(), 1);
        assertThatThrownBy(() -> Documents.seal(json)).hasMessageContaining("needs exact contributions");
    }

    private static LiteralNotices.Answer answer(Decision decision) {
        return new LiteralNotices.Answer(
                decision.score().action().orElseThrow().spelling(),
                decision.notice().stream()
                        .map(reason -> new LiteralNotices.Line(
                                reason.code(),
                                reason.message(),
                                reason.column().orElse(""),
                                reason.impactHalfMicro(),
                                reason.impactInt()))
                        .toList());
    }
}
