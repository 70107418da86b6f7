package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.testkit.LiteralDecision;
import dev.compileml4j.testkit.LiteralNotices;
import dev.compileml4j.testkit.LiteralRuntime;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a table to notices, on a generated book. */
class PolicyCommandIT {
    private static final int ROWS = 4000;

    @TempDir
    static Path folder;

    private static Path book;
    private static List<List<String>> records;
    private static Path worded;
    private static int files;

    /** A record beside its payload. */
    private record Applicant(List<String> cells, JsonNode payload) {
        String cell(String column) {
            return cells.get(BureauBook.HEADER.indexOf(column));
        }

        List<String> notice(String field) {
            return payload.path("notice").findValuesAsText(field);
        }

        List<String> reasons(String field) {
            return payload.get("reasons_negative").findValuesAsText(field);
        }
    }

    @BeforeAll
    static void compileTheBook() throws IOException {
        book = file(BureauBook.csv(ROWS, 1));
        records = Files.readAllLines(book).stream()
                .skip(1)
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        worded = compile(wording -> {});
    }

    @Test
    void aDriverWhoseWorstBinHoldsTheMedianIsCited() {
        List<Applicant> withoutSavings = where(declined(policy(worded, "--approval-rate", "0.7")), "savings", "0");
        assertThat(withoutSavings)
                .hasSizeGreaterThan(500)
                .noneMatch(applicant -> applicant.reasons("code").contains("SAVINGS"));
        assertThat(withoutSavings.stream()
                        .filter(applicant -> applicant.notice("message").contains("Savings are low.")))
                .hasSizeGreaterThan(withoutSavings.size() / 2);
    }

    @Test
    void eachSideOfAnEffectGetsItsOwnSentence() {
        Path policy = policy(worded, "--approval-rate", "0.7");
        Map<String, Set<String>> inquiriesByMessage = new TreeMap<>();
        for (Applicant applicant : declined(policy)) {
            applicant.notice("message").stream()
                    .filter(message -> message.contains("inquiries"))
                    .forEach(message -> inquiriesByMessage
                            .computeIfAbsent(message, unused -> new TreeSet<>())
                            .add(applicant.cell("inquiries")));
        }
        assertThat(inquiriesByMessage)
                .isEqualTo(Map.of("Too few inquiries.", Set.of("0"), "Too many inquiries.", Set.of("4", "5")));
        Run.succeeding("validate", worded, "--require-reasons");
        Run.succeeding("validate", policy, "--require-reasons");
    }

    @ParameterizedTest
    @ValueSource(strings = {"negative", "high", "low"})
    void oneSentenceForBothSidesIsRefusedUntilTheUserSaysThatItServes(String key) throws IOException {
        Path oneSentence = compile(wording ->
                wording.putObject("inquiries").put("code", "INQUIRIES").put(key, "Too many inquiries."));
        assertThat(refusal(1, oneSentence, "--approval-rate", "0.7"))
                .contains("Both low and high values of \"inquiries\"");
        Run validation = Run.of("validate", oneSentence, "--require-reasons");
        assertThat(validation.exitCode()).isEqualTo(1);
        assertThat(validation.out()).contains("one sentence is false for one side");

        Path both = file("{\"inquiries\": {\"both\": \"The number of inquiries.\", \"missing\": \"Not known.\"}}");
        Path policy = policy(oneSentence, "--approval-rate", "0.7", "--reasons", both);
        Run.succeeding("validate", policy, "--require-reasons");
        // The new words stay with the artifact when its cutoff moves.
        assertThat(where(declined(policy(policy, "--approval-rate", "0.6")), "inquiries", "0"))
                .anyMatch(applicant -> applicant.notice("message").contains("The number of inquiries.")
                        && applicant.notice("code").contains("INQUIRIES"));
    }

    @Test
    void aCodeIsGivenOnceAndASpecialCodeHasItsOwnWords() {
        List<Applicant> declined = declined(policy(worded, "--approval-rate", "0.7"));
        assertThat(declined).anyMatch(applicant -> Collections.frequency(applicant.reasons("code"), "LATE") == 2);
        declined.forEach(applicant ->
                assertThat(applicant.notice("code")).doesNotHaveDuplicates().hasSizeBetween(1, 4));
        assertThat(where(declined, "file_months", "-9")).isNotEmpty().allSatisfy(applicant -> {
            assertThat(applicant.notice("message")).containsOnlyOnce("There is no bureau file.");
            assertThat(applicant.notice("code")).doesNotContain("HISTORY", "TRADES");
        });
        assertThat(where(declined, "income", ""))
                .anyMatch(applicant -> applicant.notice("code").contains("INCOME"))
                .noneMatch(applicant -> applicant.notice("message").contains("Income is low."));
        assertThat(declined)
                .anyMatch(applicant -> applicant.notice("message").contains("The home is rented."))
                .allMatch(applicant -> applicant.cell("housing").equals("rent")
                        || !applicant.notice("message").contains("The home is rented."));
    }

    @Test
    void generatedTextForASpecialCodeIsNoCoverage() throws IOException {
        Path lacking = compile(wording -> Stream.of("never_late_pct", "file_months")
                .forEach(column -> wording.withObject(column).remove("special")));
        for (Path artifact : List.of(lacking, policy(lacking, "--approval-rate", "0.7"))) {
            Run validation = Run.of("validate", artifact, "--require-reasons");
            assertThat(validation.exitCode()).isEqualTo(1);
            assertThat(validation.out()).contains("lacks a sentence for: special -9");
            Run.succeeding("validate", artifact);
        }
    }

    @Test
    void aSuppressedColumnIsRefusedUnlessIntendedAndThenEveryDeclineStillHasAReason() throws IOException {
        Path masked = compile(wording -> wording.putObject("age").put("suppress", true));
        assertThat(refusal(1, masked, "--approval-rate", "0.3")).contains("\"age\"", "--allow-suppressed");
        List<Applicant> declined = declined(policy(masked, "--approval-rate", "0.3", "--allow-suppressed"));
        assertThat(declined).anyMatch(applicant -> applicant.reasons("code").isEmpty());
        declined.forEach(
                applicant -> assertThat(applicant.notice("column")).isNotEmpty().doesNotContain("age"));
    }

    @Test
    void theNamedColumnIsAddedAsAFifthWhenItCounts() {
        List<Applicant> declined = declined(policy(worded, "--approval-rate", "0.7", "--fifth-reason", "Inquiries"));
        assertThat(declined).anyMatch(applicant -> applicant.notice("code").indexOf("INQUIRIES") == 4);
        for (Applicant applicant : declined) {
            assertThat(applicant.notice("code").contains("INQUIRIES"))
                    .isEqualTo(Set.of("0", "4", "5").contains(applicant.cell("inquiries")));
        }
    }

    /** The references and the notices are worked out again from the literal runtime and the dictionary alone. */
    @ParameterizedTest
    @ValueSource(strings = {"average", "cutoff", "best"})
    void noticesEqualALiteralRecomputation(String reference) throws IOException {
        Path policy = policy(
                worded, "--cutoff", 600, "--refer-from", 560, "--reference", reference, "--weight-col", "weight");
        String json = Files.readString(policy);
        List<double[]> rows = Run.succeeding("encode", policy, "--csv", book)
                .out()
                .lines()
                .skip(1)
                .map(line -> Stream.of(line.split(",", -1))
                        .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                        .toArray())
                .toList();
        List<LiteralDecision> literal =
                rows.stream().map(new LiteralRuntime(json)::decidePerTree).toList();
        List<Integer> compared = reference.equals("cutoff")
                ? justApproved(literal, 560)
                : IntStream.range(0, ROWS).boxed().toList();
        List<String> names = Artifact.load(policy).featureNames();
        for (JsonNode part : TestJson.parse(json).at("/policy/reasons").findParents("reference_half_micro")) {
            IntToLongFunction contribution = row -> part.get("features")
                    .valueStream()
                    .mapToLong(name -> literal.get(row).halfMicro().get(names.indexOf(name.asText())))
                    .sum();
            long weighted = compared.stream()
                    .mapToLong(row -> halfWeights(row) * contribution.applyAsLong(row))
                    .sum();
            long weight =
                    compared.stream().mapToLong(PolicyCommandIT::halfWeights).sum();
            assertThat(part.get("reference_half_micro").asLong())
                    .as(part.get("features").toString())
                    .isEqualTo(
                            reference.equals("best")
                                    ? compared.stream()
                                            .mapToLong(contribution::applyAsLong)
                                            .min()
                                            .orElseThrow()
                                    : Long.signum(weighted) * ((2 * Math.abs(weighted) + weight) / (2 * weight)));
        }
        LiteralNotices notices = new LiteralNotices(json);
        List<Applicant> applicants = decided(policy);
        for (int row = 0; row < ROWS; row++) {
            LiteralNotices.Answer expected = notices.decide(rows.get(row));
            JsonNode payload = applicants.get(row).payload();
            assertThat(payload.get("action").asText()).isEqualTo(expected.action());
            assertThat(payload.path("notice")
                            .valueStream()
                            .map(line -> new LiteralNotices.Line(
                                    line.get("code").asText(),
                                    line.get("message").asText(),
                                    line.get("column").asText(),
                                    line.get("impact_half_micro").asLong(),
                                    line.get("impact_int").asLong())))
                    .containsExactlyElementsOf(expected.notice());
        }
    }

    private static List<Integer> justApproved(List<LiteralDecision> literal, long referFrom) {
        LongFunction<List<Integer>> from = score -> IntStream.range(0, ROWS)
                .filter(row -> literal.get(row).latentInt() >= score
                        && literal.get(row).latentInt() < referFrom)
                .boxed()
                .toList();
        ToLongFunction<List<Integer>> weight =
                rows -> rows.stream().mapToLong(PolicyCommandIT::halfWeights).sum();
        return LongStream.iterate(referFrom, score -> score - 1)
                .mapToObj(from)
                .filter(rows -> 10 * weight.applyAsLong(rows) >= weight.applyAsLong(from.apply(0)))
                .findFirst()
                .orElseThrow();
    }

    private static long halfWeights(int row) {
        return Math.round(2 * Double.parseDouble(records.get(row).get(BureauBook.HEADER.indexOf("weight"))));
    }

    @Test
    void ratesGiveTheNearestCutoffs() {
        List<Applicant> all = decided(policy(worded, "--approval-rate", "70%", "--refer-rate", "0.1"));
        long approved = all.stream()
                .filter(applicant -> applicant.payload().get("action").asText().equals("approve"))
                .count();
        long referred = all.stream()
                .filter(applicant -> applicant.payload().get("action").asText().equals("refer"))
                .count();
        long[] scores = all.stream()
                .mapToLong(applicant -> applicant.payload().get("latent_int").asLong())
                .toArray();
        LongUnaryOperator leastMiss = wanted -> LongStream.rangeClosed(0, 1000)
                .map(cutoff -> Math.abs(
                        Arrays.stream(scores).filter(score -> score < cutoff).count() - wanted))
                .min()
                .orElseThrow();
        assertThat(Math.abs(approved - 2800)).isEqualTo(leastMiss.applyAsLong(2800));
        assertThat(Math.abs(referred - 400)).isEqualTo(leastMiss.applyAsLong(approved + 400));
    }

    @Test
    void pointsNameTheLowestOnTheSaferSide() throws IOException {
        Path points = compile(wording -> {}, "--base-points", 600, "--base-odds", 50, "--pdo", 20);
        List<Applicant> all = decided(policy(points, "--cutoff-points", 500, "--refer-points", 520));
        assertThat(all.stream()
                        .map(applicant -> applicant.payload().get("points").asLong()))
                .contains(499L, 500L, 519L, 520L);
        for (Applicant applicant : all) {
            long earned = applicant.payload().get("points").asLong();
            assertThat(applicant.payload().get("action").asText())
                    .isEqualTo(earned >= 520 ? "approve" : earned >= 500 ? "refer" : "decline");
        }
    }

    @Test
    void theModelStaysAndARecalibrationKeepsThePolicy() throws IOException {
        Path policy = policy(worded, "--cutoff", 600);
        ObjectNode before = (ObjectNode) TestJson.parse(Files.readString(worded));
        ObjectNode after = (ObjectNode) TestJson.parse(Files.readString(policy));
        Path renewed = folder.resolve("renewed.json");
        Run.succeeding(
                "recalibrate", policy, "--csv", file(BureauBook.csv(2000, 2)), "--y-col", "bad", "--out", renewed);
        assertThat(TestJson.parse(Files.readString(renewed)).get("policy")).isEqualTo(after.remove("policy"));
        assertThat(after.withObject("metadata").remove("policy").get("added_to"))
                .isEqualTo(before.remove("artifact_hash"));
        assertThat(after.withObject("metadata").remove("revisions")).hasSize(1);
        after.remove("artifact_hash");
        assertThat(after).isEqualTo(before);
    }

    @Test
    void theOrderOfTheRowsDoesNotChangeTheHash() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(book));
        Collections.reverse(lines.subList(1, lines.size()));
        Run reversed = Run.succeeding(
                "policy",
                worded,
                "--csv",
                file(String.join("\n", lines)),
                "--approval-rate",
                0.7,
                "--weight-col",
                "weight",
                "--out",
                "-");
        assertThat(reversed.out())
                .isEqualTo(Files.readString(policy(worded, "--approval-rate", 0.7, "--weight-col", "weight")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | --reference best                       | Say where the cutoff lies
            2 | --cutoff 500 --approval-rate 0.5       | not both
            2 | --approval-rate 80                     | such as 0.8
            2 | --approval-rate 0.8 --refer-from 300   | --refer-rate
            2 | --approval-rate 0.8 --refer-rate 0.2   | leave nobody to decline
            1 | --cutoff 1200                          | from 1 to 1000
            1 | --cutoff 1                             | approves nobody
            1 | --cutoff 500 --refer-from 600          | leaves no referral zone
            1 | --cutoff-points 600                    | compiled to points
            1 | --cutoff 500 --fifth-reason inquiris   | Did you mean "inquiries"
            1 | --cutoff 500 --weight-col file_months  | is not a weight
            """)
    void anUnusableChoiceIsRefusedWithItsCause(int exitCode, String flags, String cause) {
        assertThat(refusal(exitCode, worded, (Object[]) flags.split(" "))).contains(cause);
    }

    private static Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("file-" + files++), text);
    }

    private static Path compile(Consumer<ObjectNode> change, Object... flags) throws IOException {
        ObjectNode wording = (ObjectNode) TestJson.parse(BureauBook.WORDING);
        change.accept(wording);
        Path artifact = folder.resolve("model-" + files++ + ".json");
        Run.succeeding(with(
                flags,
                "compile",
                "--csv",
                book,
                "--recipe",
                file(BureauBook.RECIPE),
                "--reasons",
                file(wording.toString()),
                "--out",
                artifact));
        return artifact;
    }

    private static Path policy(Path artifact, Object... flags) {
        Path policy = folder.resolve("policy-" + files++ + ".json");
        Run.succeeding(with(flags, "policy", artifact, "--csv", book, "--out", policy));
        return policy;
    }

    private static String refusal(int exitCode, Path artifact, Object... flags) {
        Path policy = folder.resolve("refused.json");
        String message = Run.failing(exitCode, with(flags, "policy", artifact, "--csv", book, "--out", policy));
        assertThat(policy).doesNotExist();
        return message;
    }

    private static Object[] with(Object[] flags, Object... command) {
        return Stream.concat(Stream.of(command), Stream.of(flags)).toArray();
    }

    private static List<Applicant> decided(Path policy) {
        List<String> payloads = Run.succeeding("score", policy, "--csv", book, "--format", "jsonl")
                .out()
                .lines()
                .toList();
        return IntStream.range(0, ROWS)
                .mapToObj(row -> new Applicant(records.get(row), TestJson.parse(payloads.get(row))))
                .toList();
    }

    private static List<Applicant> declined(Path policy) {
        return decided(policy).stream()
                .filter(applicant -> applicant.payload().get("action").asText().equals("decline"))
                .toList();
    }

    private static List<Applicant> where(List<Applicant> applicants, String column, String value) {
        return applicants.stream()
                .filter(applicant -> applicant.cell(column).equals(value))
                .toList();
    }
}
