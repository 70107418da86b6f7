package dev.compileml4j.governance.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Refusal;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Audit;
import dev.compileml4j.governance.Auditor;
import dev.compileml4j.governance.Difference;
import dev.compileml4j.governance.TypedBook;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.SealedDocument;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a log may say otherwise than we would, and what it may not. */
class ForeignLogTest {
    private static final Path PYTHON = Repository.fixture("faults/python-artifacts");
    private static final TableSource ROWS = TableSource.of(PYTHON.resolve("rows.csv"));
    private static final Decider TYPED = Decider.of(TypedBook.ARTIFACT);
    private static final List<String> RECORDS = List.of("10,clerk,t,", ",clerk,t,", "31,juggler,f,");

    @TempDir
    Path folder;

    private final List<Difference> differences = new ArrayList<>();

    private Audit audit(Auditor auditor, List<String> lines) throws IOException {
        differences.clear();
        return auditor.audit(Files.write(folder.resolve("log.jsonl"), lines), differences::add);
    }

    private static List<String> pythonLog(String name) throws IOException {
        return Files.readAllLines(PYTHON.resolve(name + ".jsonl"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"comment", "empty_cal", "int_code", "no_mode", "null_msg", "suppress_1"})
    void pythonsLogPassesAndIsOurOwnButForNone(String name) throws IOException {
        Decider decider = Decider.load(PYTHON.resolve(name + ".json"));
        List<String> log = pythonLog(name);

        assertThat(audit(Auditor.of(decider), log).passed()).isTrue();
        assertThat(audit(Auditor.of(decider).replaying(ROWS), log).replayed()).isEqualTo(log.size());
        assertThat(differences).isEmpty();

        List<JsonNode> ours = Files.readAllLines(ROWS.path()).stream()
                .skip(1)
                .map(row -> Arrays.stream(row.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .map(features -> TestJson.parse(decider.decide(features).toJson()))
                .toList();
        List<JsonNode> theirs = log.stream()
                .map(line -> line.replace("\"None\"", "\"a reduced the estimated risk.\""))
                .<JsonNode>map(line -> ((ObjectNode) TestJson.parse(line)).without("elapsed_ms"))
                .toList();
        assertThat(ours).isNotEmpty().isEqualTo(theirs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"comment", "empty_cal", "int_code", "no_mode", "null_msg", "suppress_1"})
    void aTamperedLineOfPythonsLogIsCaught(String name) throws IOException {
        Auditor auditor = Auditor.of(Decider.load(PYTHON.resolve(name + ".json")));
        for (String field : List.of("pd_ppm", "raw_micro", "impact_half_micro")) {
            List<String> log = new ArrayList<>(pythonLog(name));
            log.set(0, log.get(0).replaceFirst("(\"" + field + "\": ?-?)", "$11"));

            assertThat(audit(auditor.replaying(ROWS), log).passed()).as(field).isFalse();
            assertThat(differences).extracting(Difference::line).containsExactly(OptionalLong.of(1));
        }
    }

    @Test
    void noneIsAcceptedOnlyWhereTheDictionaryHasNull() throws IOException {
        Auditor auditor = Auditor.of(Decider.load(PYTHON.resolve("null_msg.json")));
        String line = pythonLog("null_msg").get(0);

        // The feature's adverse message, its code, and the message of a feature that has no entry.
        for (String text : List.of("\"n\"", "\"A\"", "\"c reduced the estimated risk.\"")) {
            assertThat(audit(auditor, List.of(line.replace(text, "\"None\""))).differing())
                    .as(text)
                    .isOne();
        }
    }

    @Test
    void noneIsAcceptedForANullCode() throws IOException {
        Artifact stored = Artifact.load(PYTHON.resolve("null_msg.json"));
        Artifact nullCode = Artifacts.seal(Artifacts.internals(stored)
                .document()
                .without(SealedDocument.HASH_FIELD)
                .with(
                        "reasons",
                        JsonReader.read("{\"a\": {\"code\": null, \"negative\": \"n\", \"positive\": null}}")));
        List<String> log = pythonLog("null_msg").stream()
                .map(line -> line.replace(stored.hash(), nullCode.hash()).replace("\"A\"", "\"None\""))
                .toList();

        assertThat(audit(Auditor.of(Decider.of(nullCode)).replaying(ROWS), log).passed())
                .isTrue();
    }

    private static Stream<Row> records() {
        return Stream.of(
                        "{\"rate\": 10, \"job\": \"clerk\", \"owner\": true}",
                        "{\"rate\": null, \"job\": \"clerk\", \"owner\": true}",
                        "{\"rate\": 31, \"job\": \"juggler\", \"owner\": false}")
                .map(Row::fromJson);
    }

    private Audit replayTyped(UnaryOperator<String> alteration) throws IOException {
        return audit(
                Auditor.of(TYPED).replaying(TypedBook.table(RECORDS)),
                records()
                        .map(row -> alteration.apply(TYPED.decide(row).toJson()))
                        .toList());
    }

    @Test
    void replayComparesTheListsOfUnusualInputs() throws IOException {
        assertThat(replayTyped(line -> line).passed()).isTrue();

        // Left out before any line has shown a list, left out after, and made up.
        replayTyped(line -> line.replace("missing_inputs", "x"));
        expectOnly(2, "missing_inputs: is missing");
        replayTyped(line -> line.replace("out_of_range", "x"));
        expectOnly(3, "out_of_range: is missing");
        replayTyped(line -> line.endsWith("\"]}") ? line : line.replaceFirst("}$", ",\"out_of_range\":[\"rate\"]}"));
        expectOnly(1, "out_of_range: has 1 entries");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "missing_inputs": ["income"]                         | missing_inputs: names "income", which is no input
            "missing_inputs": "rate"                             | missing_inputs: is "rate", and not a list
            "unseen_categories": ["rate"]                        | unseen_categories: names "rate", which is no input
            "unseen_categories": ["owner"]                       | unseen_categories: names "owner", which is no input
            "out_of_range": ["job"]                              | out_of_range: names "job", which is no input
            "missing_inputs": ["rate"], "out_of_range": ["rate"] | out_of_range: names "rate", which the line lists already
            """)
    void aListThatNoRecordCouldGiveIsCaughtWithoutTheTable(String lists, String problem) throws IOException {
        List<String> log =
                new ArrayList<>(records().map(row -> TYPED.decide(row).toJson()).toList());
        log.set(0, "{" + lists + "," + log.get(0).substring(1));

        audit(Auditor.of(TYPED), log);

        expectOnly(1, problem);
    }

    private void expectOnly(long line, String problem) {
        assertThat(differences).extracting(Difference::line).containsExactly(OptionalLong.of(line));
        assertThat(differences.get(0).problems()).singleElement().asString().startsWith(problem);
    }

    @Test
    void aLogFromNumericFeaturesHasNoListsAndPassesWithAWarning() throws IOException {
        List<String> log =
                records().map(row -> TYPED.decide(TYPED.encode(row)).toJson()).toList();

        Audit audit = audit(Auditor.of(TYPED).replaying(TypedBook.table(RECORDS)), log);

        assertThat(audit.passed()).isTrue();
        assertThat(audit.problems()).extracting(Problem::code).contains("UNUSUAL_INPUTS_NOT_LOGGED");
    }

    @Test
    void aLogInAnotherEncodingIsRefusedAtItsLine() throws IOException {
        Path log = Files.writeString(
                folder.resolve("latin.jsonl"),
                pythonLog("comment").get(0) + "\n{\"by\": \"Zoë\"}\n".replace("{", "{" + " ".repeat(200)),
                StandardCharsets.ISO_8859_1);
        Auditor auditor = Auditor.of(Decider.load(PYTHON.resolve("comment.json")));

        assertThatThrownBy(() -> auditor.audit(log, differences::add))
                .isInstanceOf(IOException.class)
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("latin.jsonl, line 2", "not valid UTF-8");
    }
}
