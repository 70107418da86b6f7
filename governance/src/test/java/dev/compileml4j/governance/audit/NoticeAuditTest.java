package dev.compileml4j.governance.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Audit;
import dev.compileml4j.governance.Auditor;
import dev.compileml4j.governance.Difference;
import dev.compileml4j.governance.PlantedBook;
import dev.compileml4j.governance.PlantedPolicy;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.testkit.EdgeRows;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.RandomPolicy;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runtime writes the logs, and its own tests hold it to the literal definition of a notice. */
class NoticeAuditTest {
    private static final Decider PLANTED = Decider.of(PlantedPolicy.artifact());

    /** Declined for debt, late and home, in that order; referred for late alone; and approved. */
    private static final List<double[]> THREE_ROWS =
            List.of(new double[] {1, 1, 1, 40}, new double[] {0, 1, 0, 40}, new double[] {0, 0, 1, 40});

    @TempDir
    Path folder;

    private final List<Difference> differences = new ArrayList<>();

    private Audit audit(Auditor auditor, List<ObjectNode> log) throws IOException {
        differences.clear();
        return auditor.audit(
                Files.write(
                        folder.resolve("log.jsonl"),
                        log.stream().map(String::valueOf).toList()),
                differences::add);
    }

    private static List<ObjectNode> log(Decider decider, List<double[]> rows, boolean contributions) {
        return rows.stream()
                .map(row -> (ObjectNode) TestJson.parse(decider.decide(row).toJson()))
                .map(payload -> contributions ? payload : payload.<ObjectNode>without("contributions"))
                .toList();
    }

    private Auditor replaying() throws IOException {
        return Auditor.of(PLANTED)
                .replaying(PlantedBook.table(folder, "debt,late,home,age", "1,1,rent,40", "0,1,own,40", "0,0,rent,40"));
    }

    private static ArrayNode notice(ObjectNode payload) {
        return payload.withArray("notice");
    }

    private static ObjectNode changed(ObjectNode payload, Consumer<ArrayNode> change) {
        ObjectNode copy = payload.deepCopy();
        change.accept(notice(copy));
        return copy;
    }

    @Test
    void aTrueNoticeIsNeverReported() throws IOException {
        for (int seed = 0; seed < 30; seed++) {
            RandomArtifact model =
                    seed % 2 == 0 ? RandomArtifact.irregular(2, seed) : RandomArtifact.ordinary(14, 30, seed);
            String json = RandomPolicy.addedTo(model.json(), seed);
            Decider decider = Decider.of(Artifacts.seal(JsonReader.read(json)));
            List<double[]> rows = EdgeRows.of(json, 20, seed);
            List<ObjectNode> log = new ArrayList<>(log(decider, rows, true));
            log.addAll(log(decider, rows, false));

            audit(Auditor.of(decider), log);

            assertThat(differences).as("seed " + seed).isEmpty();
        }
    }

    /** Where no part is ever silent, the contributions decide a notice's reasons. */
    @Test
    void withContributionsEveryChangeToTheReasonsIsCaught() throws IOException {
        Set<Integer> sizes = new TreeSet<>();
        for (int seed = 0; seed < 5; seed++) {
            JsonNode document = TestJson.parse(
                    RandomPolicy.addedTo(RandomArtifact.ordinary(16, 60, seed).json(), seed));
            document.findParents("ranges").forEach(part -> {
                ((ObjectNode) part).put("missing", 0).putArray("ranges").add(0);
                ((ObjectNode) part).putArray("cuts");
            });
            Decider decider = Decider.of(Artifacts.seal(JsonReader.read(document.toString())));
            List<ObjectNode> sound = log(decider, EdgeRows.of(document.toString(), 12, seed), true).stream()
                    .filter(payload -> payload.has("notice"))
                    .toList();
            List<ObjectNode> altered = new ArrayList<>();
            for (ObjectNode payload : sound) {
                sizes.add(notice(payload).size());
                alterations(payload, notice(sound.get(0)).get(0)).forEach(altered::add);
            }

            assertThat(audit(Auditor.of(decider), altered).differing())
                    .as("seed " + seed)
                    .isEqualTo(altered.size());
        }
        assertThat(sizes).contains(1, 4, 5);
    }

    private static Stream<ObjectNode> alterations(ObjectNode payload, JsonNode stranger) {
        return IntStream.range(0, notice(payload).size())
                .boxed()
                .flatMap(rank -> Stream.<Consumer<ArrayNode>>of(
                        notice -> notice.remove(rank),
                        notice -> notice.insert(0, notice.remove(rank)),
                        notice -> notice.insert(rank, stranger),
                        notice -> notice.set(rank, stranger),
                        notice -> ((ObjectNode) notice.get(rank)).put("message", "Have a nice day."),
                        notice -> ((ObjectNode) notice.get(rank)).put("code", "OTHER"),
                        notice -> ((ObjectNode) notice.get(rank)).put("column", "x99"),
                        notice -> ((ObjectNode) notice.get(rank)).putNull("column"),
                        notice -> raise(notice.get(rank), "impact_half_micro"),
                        notice -> raise(notice.get(rank), "impact_int")))
                .map(change -> changed(payload, change))
                .filter(altered -> !altered.toString().equals(payload.toString()));
    }

    private static void raise(JsonNode reason, String field) {
        ((ObjectNode) reason).put(field, reason.get(field).asLong() + 1);
    }

    /** Each part of the planted policy is silent on some value, but not on one that contributes this much. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theContributionsRuleOutSilenceAndOtherSentences(boolean contributions) throws IOException {
        List<ObjectNode> sound = log(PLANTED, THREE_ROWS, contributions);
        ObjectNode declined = sound.get(0);
        List<ObjectNode> log = new ArrayList<>(sound);
        log.add(changed(declined, notice -> notice.remove(2)));
        log.add(changed(declined, notice -> ((ObjectNode) notice.get(0)).put("message", "No debt was given.")));
        log.add(changed(declined, notice -> notice.add(notice.remove(1))));
        log.add(changed(sound.get(2), notice -> notice.add(notice(declined).get(2))));
        log.add(declined.deepCopy().without("notice"));
        log.add(declined.deepCopy().without("action"));
        log.add(sound.get(1).deepCopy().put("action", "decline"));

        audit(Auditor.of(PLANTED), log);

        assertThat(differences)
                .map(difference -> difference.line().getAsLong() + " " + String.join("; ", difference.problems()))
                .containsExactly(
                        "4 notice: leaves out \"HOME\", whose size is 80000",
                        "5 notice[0].message: is \"No debt was given.\", which the policy would not say at these contributions",
                        "6 notice[2]: should come before the reason that it follows",
                        "7 notice: is given, but an approval has none",
                        "8 notice: is missing, but every decision that is not an approval has one",
                        "9 action: is missing, but re-adding gives \"decline\"",
                        "10 action: is \"decline\", but re-adding gives \"refer\"");
    }

    @Test
    void anotherRuntimesLogPassesWithAWarningButOneStrippedLineDoesNot() throws IOException {
        for (Auditor auditor : List.of(Auditor.of(PLANTED), replaying())) {
            List<ObjectNode> log = log(PLANTED, THREE_ROWS, true);
            assertThat(audit(auditor, log).passed()).isTrue();

            log.get(0).remove(List.of("action", "notice"));
            assertThat(audit(auditor, log).passed()).isFalse();
            assertThat(differences).extracting(Difference::line).containsExactly(OptionalLong.of(1));

            log.forEach(payload -> payload.remove(List.of("action", "notice")));
            Audit foreign = audit(auditor, log);
            assertThat(foreign.passed()).isTrue();
            assertThat(foreign.warnings()).anyMatch(warning -> warning.contains("3 of the lines state no action"));
        }
    }

    @Test
    void aScoreAloneHasAnActionAndNeedsNoNotice() throws IOException {
        List<ObjectNode> log = THREE_ROWS.stream()
                .map(row -> (ObjectNode) TestJson.parse(JsonWriter.compact(
                        Artifacts.internals(PLANTED.artifact()).payload(PLANTED.score(row)))))
                .toList();
        assertThat(audit(replaying(), log).passed()).isTrue();

        log.get(2).putArray("notice").add("anything");
        assertThat(audit(replaying(), log).differing()).isEqualTo(1);
    }

    /** With a negative reference, a gap in debt is a reason, and contributes just what no debt does. */
    @Test
    void onlyAReplayTellsAGapFromTheBaseline() throws IOException {
        JsonNode policy = TestJson.parse(PLANTED.artifact().toJson()).get("policy");
        ((ObjectNode) policy.at("/reasons/0/parts/0")).put("reference_half_micro", -2000);
        Decider decider = Decider.of(PlantedPolicy.with(PLANTED.artifact(), "policy", policy.toString()));
        List<ObjectNode> log = log(decider, List.of(new double[] {Double.NaN, 1, 0, 40}), true);
        TableSource noDebt = PlantedBook.table(folder, "debt,late,home,age", "0,1,own,40");

        assertThat(audit(Auditor.of(decider), log).passed()).isTrue();
        audit(Auditor.of(decider).replaying(noDebt), log);
        assertThat(differences.get(0).problems()).contains("notice: has 2 entries, but replaying the row gives 1");
    }
}
