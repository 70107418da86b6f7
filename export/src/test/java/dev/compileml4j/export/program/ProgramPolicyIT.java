package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.LiteralNotices;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The action and the notice of each language, held to the literal transcription of their definition. */
class ProgramPolicyIT {
    private static final List<String> AWKWARD_MESSAGES = List.of(
            "It's \"quoted\" \\ \\n \\u000a ??/ ??= %s %0A | %7C {{name}} $1",
            "/* */ *> // -- ' '' . END PROGRAM.",
            "  spaces at both ends  ",
            "two\nlines\r\n\tand a tab \u007f ",
            "D\u00e9bit \u00e9lev\u00e9 1\u20ac7 \u540d \uD83D\uDE00",
            "a" + "\uD83D\uDE00".repeat(200),
            "'".repeat(300),
            "?".repeat(4000),
            "\u00e9".repeat(2000));

    private static final String C_CALLER = """
            #define SCORER_DECLARATIONS_ONLY
            #include "scorer.c"
            #include <stdio.h>

            int main(void)
            {
                scorer_result result;
                scorer_value record[] = {SCORER_NUMBER(1)};
                scorer_decide_record(record, &result);
                if (result.action == SCORER_DECLINE && result.notice.count == 1) {
                    printf("%s:%s\\n", result.notice.at[0].code, result.notice.at[0].message);
                }
                record[0] = scorer_text("one");
                scorer_decide_record(record, &result);
                printf("%s\\n", result.action == SCORER_NO_ACTION && result.notice.count == 0 ? "none" : "stale");
                return 0;
            }
            """;

    private static final String JAVA_CALLER = """
            class Caller {
                public static void main(String[] args) throws Exception {
                    Scorer.Result result = Scorer.decide(java.util.Collections.singletonMap("x0", 1));
                    if (result.action == Scorer.Action.DECLINE) {
                        for (Scorer.NoticeReason reason : result.notice) {
                            System.out.write((reason.code + ":" + reason.message + "\\n").getBytes("UTF-8"));
                        }
                    }
                    try {
                        Scorer.decide(java.util.Collections.singletonMap("x0", "one"));
                    } catch (Scorer.RejectedException e) {
                        System.out.print("none\\n");
                    }
                }
            }
            """;

    private static final String COBOL_CALLER = """
            IDENTIFICATION DIVISION.
            PROGRAM-ID. CALLER.
            DATA DIVISION.
            WORKING-STORAGE SECTION.
            COPY CMLSCORE.
            PROCEDURE DIVISION.
                SET CML-GIVEN-RECORD TO TRUE
                MOVE 'M' TO CML-INPUT-FORM (1)
                CALL 'CMLSCORE' USING CML-REQUEST CML-RESULT
                IF CML-DECLINE AND CML-NOTICE-IS-UTF8 (1)
                    DISPLAY CML-NOTICE-CODE (1) (1:5) ':'
                        CML-NOTICE-MESSAGE (1) (1:CML-NOTICE-LENGTH (1))
                END-IF
                MOVE '?' TO CML-INPUT-FORM (1)
                CALL 'CMLSCORE' USING CML-REQUEST CML-RESULT
                IF CML-ACTION = SPACES AND CML-NOTICE-COUNT = 0
                        AND CML-NOTICE-MESSAGE (1) = SPACES
                    DISPLAY 'none'
                END-IF
                STOP RUN.
            """;

    @TempDir
    Path folder;

    static Stream<Named<Artifact>> artifacts() throws IOException {
        String ordinary = RandomArtifact.ordinary(3, 6, 1).json();
        String awkward = AwkwardArtifact.of(MissingPolicy.BASELINE, List.of("A", "B", "C", "D"))
                .toJson();
        String contract = ContractArtifact.of(MissingPolicy.BASELINE).toJson();
        return Stream.of(
                Named.of("awkward", PolicyArtifact.of(awkward, 1)),
                Named.of("contract", PolicyArtifact.of(contract, 2)),
                Named.of("float32", PolicyArtifact.of(conformance("float32-inputs"), 3)),
                Named.of("ties", PolicyArtifact.of(conformance("ties-everywhere"), 4)),
                Named.of(
                        "irregular",
                        PolicyArtifact.of(RandomArtifact.irregular(2, 7).json(), 7)),
                Named.of(
                        "the largest sizes",
                        PolicyArtifact.of(
                                new RandomArtifact(5, 10, 2, 100_000_000_000_000L, true, 3).json(),
                                3,
                                policy -> policy.put("refer_from", 0)
                                        .withObject("/reasons/0/parts/0")
                                        .put("reference_half_micro", -99_000_000_000_000_000L))),
                Named.of(
                        "no reasons",
                        PolicyArtifact.of(
                                ordinary, 1, policy -> policy.putNull("fifth").putArray("reasons"))));
    }

    private static String conformance(String name) throws IOException {
        return Files.readString(new ConformanceCase(name).artifact());
    }

    @ParameterizedTest
    @MethodSource("artifacts")
    void recordsAndFeaturesGetTheLiteralNotice(Artifact artifact) throws Exception {
        for (Toolchain tools : Toolchain.values()) {
            assertLiteral(artifact, BuiltKit.of(artifact, tools, OptionalInt.of(0), folder.resolve(tools.name())));
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyMessageArrivesWhole(Toolchain tools) throws Exception {
        Artifact artifact = PolicyArtifact.saying(AWKWARD_MESSAGES);
        String answers = String.join(
                "\n", BuiltKit.of(artifact, tools, OptionalInt.of(0), folder).assertPasses());
        assertThat(AWKWARD_MESSAGES).allMatch(message -> answers.contains("] " + spelled(message, tools) + " "));
        String source = BuiltKit.export(artifact, tools, OptionalInt.of(0)).source();
        assertThat(source).isASCII();
        assertThat(source.lines()).allMatch(line -> line.length() < 4095);
    }

    /** Each is a caller as the manual shows it, which prints the first message as it stands. */
    @ParameterizedTest
    @EnumSource
    void aCallerGetsTheActionAndTheMessage(Toolchain tools) throws Exception {
        String message = "D\u00e9bit 'x' ";
        Artifact artifact = PolicyArtifact.of(RandomArtifact.ordinary(1, 1, 1).json(), 1, policy -> {
            policy.put("refer_from", 0).put("cutoff", 0).putNull("fifth").putArray("reasons");
            policy.withObject("/last_resort").put("message", message);
        });
        ProgramExport export = BuiltKit.export(artifact, tools, OptionalInt.of(1));
        List<String> files = switch (tools) {
            case C -> List.of("caller.c", "scorer.c", C_CALLER);
            case JAVA -> List.of("Caller.java", "Scorer.java", JAVA_CALLER);
            case COBOL -> List.of("CALLER.cob", "CMLSCORE.cob", COBOL_CALLER.indent(7));
        };
        Files.writeString(folder.resolve(files.get(0)), files.get(2));
        Files.writeString(folder.resolve(files.get(1)), export.source());
        Files.writeString(folder.resolve("CMLSCORE.cpy"), export.copybook().orElse(""));
        tools.compile(folder, files.get(0), files.get(1));
        assertThat(tools.run("Caller", "", folder).out()).isEqualTo("OTHER:" + message + "\nnone\n");
    }

    /** The driver has the action too, after the points. */
    @ParameterizedTest
    @EnumSource
    void theActionComesWithoutReasons(Toolchain tools) throws Exception {
        Artifact artifact = PolicyArtifact.of(
                Files.readString(Repository.fixture("compatibility/points/decision.json")),
                1,
                policy -> policy.put("refer_from", 300).put("cutoff", 400));
        List<String> answers =
                BuiltKit.of(artifact, tools, OptionalInt.empty(), folder).assertPasses();
        List<double[]> rows = featureRows(folder);
        String source = ProgramExport.of(artifact, Language.valueOf(tools.name()))
                .withDriver()
                .source();
        List<String> driven = tools.drive(source, rows, Files.createDirectory(folder.resolve("driver")));

        for (List<String> lines : List.of(answers, driven)) {
            List<String> decided =
                    lines.stream().filter(line -> !line.startsWith("rejected")).toList();
            for (String line : decided) {
                long latent = Long.parseLong(line.split(" ", -1)[1]);
                assertThat(line).endsWith(latent < 300 ? " approve" : latent < 400 ? " refer" : " decline");
            }
            assertThat(String.join("\n", decided)).contains("approve", "refer", "decline");
        }
    }

    /** Each fault is in the export alone, and most show only on a row that was searched for. */
    @ParameterizedTest
    @EnumSource
    void aKitFailsIfAnActionCodeMessageOrImpactIsWrong(Toolchain tools) throws Exception {
        Artifact artifact = PolicyArtifact.of(RandomArtifact.ordinary(14, 50, 1).json(), 1, policy -> {
            policy.put("refer_from", 487).put("cutoff", 523).put("fifth", "FIFTH");
            policy.withObject("/reasons/0").put("code", "FIFTH");
            policy.get("reasons")
                    .findParents("message")
                    .forEach(sentence -> ((ObjectNode) sentence).put("message", "Low"));
            policy.withObject("/reasons/1/parts/0")
                    .put("missing", 0)
                    .withObject("/sentences/0")
                    .put("message", "Rare");
        });
        BuiltKit.of(artifact, tools, OptionalInt.of(0), folder).assertPasses();
        List<List<String>> faults = new ArrayList<>(List.of(
                List.of("(REFER.FROM .*)487", "$1488"),
                List.of("(CUTOFF .*)523", "$1522"),
                List.of("(?<=[\"']T?)FIFTH(?=[\"'|])", "SIXTH"),
                List.of("Rare", "rare")));
        faults.add(
                switch (tools) {
                    case C ->
                        List.of("div_rha\\(reason->half_micro, 2 \\* RATIO\\)", "reason->half_micro / (2 * RATIO)");
                    case JAVA -> List.of("divRha\\(halfMicro, 2 \\* RATIO\\)", "halfMicro / (2 * RATIO)");
                    case COBOL -> List.of("MOVE W-QUOTIENT TO (CML-NOTICE-IMPACT)", "ADD 1 W-QUOTIENT GIVING $1");
                });
        if (tools == Toolchain.C) {
            faults.add(List.of("value > PART_RANGES", "value >= PART_RANGES"));
            faults.add(List.of("NOTICE_RULES\\[r\\].fifth", "NOTICE_RULES[r].fifth == 2"));
        }
        for (List<String> fault : faults) {
            UnaryOperator<String> corrupt = text ->
                    text.contains("Generated by compileml4j") ? text.replaceAll(fault.get(0), fault.get(1)) : text;
            BuiltKit kit = BuiltKit.of(artifact, tools, OptionalInt.of(0), folder, corrupt);
            List<String> expected = Files.readAllLines(folder.resolve("expected.txt"));
            List<String> actual = kit.answers(Files.readAllLines(folder.resolve("records.txt")));
            assertThat(actual).hasSameSizeAs(expected).as("%s", fault).isNotEqualTo(expected);
        }
    }

    /** On the kit's rows of features, and on seeded records in every form that the language has. */
    private static void assertLiteral(Artifact artifact, BuiltKit kit) throws Exception {
        kit.assertPasses();
        Decider decider = Decider.of(artifact);
        List<double[]> rows = new ArrayList<>(featureRows(kit.folder()));
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(ProgramParityKit.line(
                "F", Arrays.stream(row).mapToObj(KitValue::number).toList())));
        List<Input> inputs = Artifacts.content(artifact).features().inputs();
        RandomRecords records = new RandomRecords(Artifacts.content(artifact), 1);
        Language language = Language.valueOf(kit.tools().name());
        for (int record = 0; record < 200; record++) {
            List<String> cells = records.next();
            Row row = kit.runtime().row(cells.stream().map(KitValue::text).toList());
            if (decider.faults(row).isEmpty()) {
                rows.add(decider.encode(row));
                lines.add(ProgramParityKit.line(
                        "R",
                        IntStream.range(0, cells.size())
                                .mapToObj(i -> records.pick(records.holdings(inputs.get(i), cells.get(i), language)))
                                .toList()));
            }
        }
        LiteralNotices literal = new LiteralNotices(artifact.toJson());
        List<String> answers = kit.answers(lines);
        assertThat(answers).hasSameSizeAs(rows).anyMatch(answer -> !answer.endsWith("approve"));
        for (int i = 0; i < rows.size(); i++) {
            LiteralNotices.Answer expected = literal.decide(rows.get(i));
            assertThat(answers.get(i))
                    .as("%s: %s", kit.tools(), lines.get(i))
                    .endsWith(expected.notice().stream()
                            .map(line -> " " + spelledCode(line.code(), kit.tools()) + " "
                                    + spelled(line.message(), kit.tools()) + " " + line.impactInt())
                            .collect(joining("", " " + expected.action(), "")));
        }
    }

    /** Those of a kit that are not rejected. */
    private static List<double[]> featureRows(Path kit) throws IOException {
        List<String> lines = Files.readAllLines(kit.resolve("records.txt"));
        List<String> answers = Files.readAllLines(kit.resolve("expected.txt"));
        return IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).startsWith("F") && !answers.get(i).startsWith("rejected"))
                .mapToObj(i -> Stream.of(lines.get(i).split(" ", -1))
                        .skip(1)
                        .mapToDouble(field -> Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(field)))
                        .toArray())
                .toList();
    }

    /** As the kit's README says. */
    private static String spelledCode(String code, Toolchain tools) {
        return tools == Toolchain.COBOL ? spelled(code, tools) : "[" + code + "]";
    }

    private static String spelled(String message, Toolchain tools) {
        return message.matches(tools == Toolchain.COBOL ? "[A-Za-z \"%-?_]*" : "[ -~]*")
                ? "[" + message + "]"
                : HexFormat.of().withUpperCase().withPrefix("%").formatHex(message.getBytes(UTF_8));
    }
}
