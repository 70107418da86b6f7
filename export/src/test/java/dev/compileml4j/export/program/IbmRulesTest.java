package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.RandomArtifact;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads the generated COBOL for what IBM's compiler would refuse, since that compiler is not at hand. */
class IbmRulesTest {
    private static final String SOUND = ProgramExport.of(
                    PolicyArtifact.of(
                            ContractArtifact.of(MissingPolicy.BASELINE).toJson(), 2),
                    Language.COBOL)
            .withReasons(3)
            .withDriver()
            .source();

    private record Plant(String sound, String breach) {}

    static Stream<Named<Artifact>> artifacts() throws IOException {
        List<Named<Artifact>> all = new ArrayList<>();
        for (ConformanceCase sample : ConformanceCase.all()) {
            all.add(Named.of(sample.toString(), Artifact.load(sample.artifact())));
        }
        String points = Files.readString(Repository.fixture("compatibility/points/decision.json"));
        Artifact awkward = AwkwardArtifact.of(MissingPolicy.REJECT);
        List<String> messages = List.of("$1 [x] \u00e9\n", "'".repeat(4000), "\u00e9".repeat(2000), "plain");
        return Stream.of(
                        all.stream(),
                        ProgramPolicyIT.artifacts(),
                        Stream.of(
                                Named.of("awkward names", awkward),
                                Named.of("points and a policy", PolicyArtifact.of(points, 1)),
                                Named.of("awkward messages", PolicyArtifact.saying(messages)),
                                Named.of(
                                        "a long band",
                                        AwkwardArtifact.of(
                                                MissingPolicy.BASELINE, List.of("'".repeat(999), "\0", "$", "*>"))),
                                Named.of("no inputs", ContractArtifact.withoutInputs()),
                                Named.of("2,000 labels", ContractArtifact.withLabels(2000)),
                                Named.of("2,000 trees", sealed(RandomArtifact.ordinary(100, 2000, 7))),
                                Named.of("1,200 columns", sealed(RandomArtifact.ordinary(1200, 10, 7))),
                                Named.of("deep trees", sealed(new RandomArtifact(20, 100, 6, 1000, false, 1)))))
                .flatMap(group -> group);
    }

    private static Artifact sealed(RandomArtifact random) {
        return Artifacts.seal(JsonReader.read(random.json()));
    }

    @ParameterizedTest
    @MethodSource("artifacts")
    void theProgramItsCopybookTheDriverAndTheHarnessKeepEveryRule(Artifact artifact) {
        assertKeepsEveryRule(new CobolGenerator(new ProgramTables(artifact, OptionalInt.empty()), "CMLSCORE"));
        if (artifact.exactAttribution()) {
            ProgramTables explained = new ProgramTables(artifact, OptionalInt.of(9999));
            assertKeepsEveryRule(new CobolGenerator(explained, "Retail-Scorer-With-30-Letters1"));
        }
    }

    @Test
    void aProgramMayBeNamedWithAReservedWord() {
        assertKeepsEveryRule(
                new CobolGenerator(new ProgramTables(ContractArtifact.withLabels(2), OptionalInt.empty()), "MOVE"));
    }

    private static void assertKeepsEveryRule(CobolGenerator generator) {
        Map<String, String> kit = generator.kitSources();
        assertThat(kit).hasSize(3);
        kit.forEach(
                (name, text) -> assertThat(IbmRule.breachesIn(text)).as(name).isEmpty());
        String withDriver = generator.source(true);
        assertThat(withDriver).endsWith(generator.source(false));
        assertThat(IbmRule.breachesIn(withDriver.substring(
                        0, withDriver.length() - generator.source(false).length())))
                .isEmpty();
    }

    @Test
    void aModelBeyondIbmsLimitsIsRefused() {
        Artifact huge = sealed(new RandomArtifact(20, 60, 10, 1000, false, 1));
        assertThatThrownBy(ProgramExport.of(huge, Language.COBOL)::source)
                .hasMessageStartingWith("PROGRAM_TOO_LARGE")
                .hasMessageContaining("bytes of literals");
    }

    @Test
    void theSourceInWhichBreachesArePlantedHasNone() {
        assertThat(CobolProgram.allIn(SOUND)).hasSize(2);
        assertThat(IbmRule.breachesIn(SOUND)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void eachRuleFindsItsPlantedBreaches(IbmRule rule) {
        for (Plant plant : plants(rule)) {
            assertThat(SOUND).contains(plant.sound());
            assertThat(IbmRule.breachesIn(SOUND.replace(plant.sound(), plant.breach()), rule))
                    .as("%.200s", plant.breach())
                    .isNotEmpty();
        }
    }

    private static List<Plant> plants(IbmRule rule) {
        return switch (rule) {
            case COLUMN_72 -> List.of(statement("CONTINUE" + " ".repeat(53) + "."), statement("\tCONTINUE"));
            case CONTINUATION -> List.of(statement("DISPLAY 'AB\n      -    'C'"), statement("DISPLAY 'AB"));
            case AREA_A -> List.of(new Plant(" GRADE.\n", "     GRADE.\n"), new Plant("01  RATIO", "    01  RATIO"));
            case AREA_B -> List.of(new Plant("    GOBACK", "GOBACK"));
            case SPACING -> List.of(new Plant("(W-SIDE, W-AT)", "(W-SIDE,W-AT)"), statement("COMPUTE W-AT=1"));
            case NESTED_SUBSCRIPT -> List.of(statement("MOVE W-IMAGE TO W-VALUE (INPUT-FEATURE (W-INPUT))"));
            case SUBSCRIPT_FORM ->
                List.of(statement("MOVE 1 TO W-BIN (W-AT + W-TO)"), statement("MOVE 1 TO W-BIN (2 * W-AT)"));
            case REFERENCE_MODIFICATION -> List.of(statement("MOVE W-REST (1:2) TO W-IMAGE"));
            case PICTURE_DIGITS ->
                List.of(new Plant("-(18)9", "-(19)9"), item("PIC S9(10)V9(9) COMP-3"), item("PIC Z(17)9.9"));
            case PICTURE_LENGTH -> List.of(item("PIC\n           " + "X".repeat(51)));
            case NUMBER_DIGITS -> List.of(statement("MOVE -1234567890123456789 TO W-REST"));
            case INTERMEDIATE_DIGITS ->
                List.of(
                        statement("COMPUTE W-REST = W-SIZE (1) * W-DIVISOR"),
                        statement("COMPUTE W-REST = 2 ** W-EXPONENT"));
            case FLOATING_POINT -> List.of(item("COMP-2"));
            case LITERAL_LENGTH ->
                Stream.of("''", "X'ABC'", "'" + "A".repeat(161) + "'")
                        .map(literal -> statement("MOVE " + literal + " TO W-IMAGE"))
                        .toList();
            case VALUE_FITS -> List.of(item("PIC X(2) VALUE 'ABC'"), new Plant("VALUE 'refer'", "VALUE 'referred'"));
            case VALUE_IN_LINKAGE -> List.of(new Plant("CML-STATUS PIC 9", "CML-STATUS PIC 9 VALUE 0"));
            case VARIANT_CHARACTER -> List.of(item("PIC X VALUE '$'"), item("PIC X VALUE '['"));
            case WORD_FORM -> List.of(new Plant("W-ORDER", "W".repeat(31)), new Plant("W-ORDER", "W-ORDER-"));
            case RESERVED_WORD -> List.of(new Plant("W-ORDER", "UTF-8"), new Plant("GRADE", "JAVA"));
            case FOREIGN_SYNTAX ->
                List.of(
                        statement("DISPLAY 'A' UPON SYSERR"),
                        statement("DISPLAY 'A' END-DISPLAY"),
                        statement("MOVE 'A' & 'B' TO W-IMAGE"),
                        statement("IF W-AT <> 1 CONTINUE END-IF"),
                        statement("MOVE H'41' TO W-AT"),
                        item("BINARY-LONG"),
                        new Plant("01  RATIO", "78  RATIO"));
            case FOREIGN_FUNCTION -> List.of(statement("MOVE FUNCTION CONCATENATE ('A' 'B') TO W-IMAGE"));
            case EXTERNAL_NAME ->
                List.of(new Plant("TO KEYBOARD", "TO '/dev/stdin'"), statement("COPY 'CMLSCORE.cpy'."));
            case PROGRAM_NAME ->
                List.of(
                        new Plant("'CMLSCORE'", "'CML.SCORE'"),
                        new Plant("CMLMAIN", "CMLSCORE-MAIN"),
                        new Plant("CMLMAIN", "MOVE"),
                        new Plant("END PROGRAM CMLMAIN", "END PROGRAM OTHER1"));
            case TABLE_SHAPE ->
                List.of(
                        item("PIC X OCCURS 2"),
                        new Plant("CML-SIDE OCCURS 2", "CML-SIDE OCCURS 0"),
                        item(String.join(
                                "",
                                IntStream.rangeClosed(11, 18)
                                        .mapToObj(level -> ".\n           " + level + " OCCURS 2")
                                        .toList())));
            case ITEM_SIZE ->
                List.of(item("PIC X(1000000000)"), new Plant("CML-SIDE OCCURS 2", "CML-SIDE OCCURS 999999"));
            case RECORD_SIZE -> List.of(new Plant("ROW-LINE PIC X(", "ROW-LINE PIC X(9999"));
            case PROGRAM_LINES -> List.of(statement("\n".repeat(999_999)));
            case TOTAL_OF_LITERALS ->
                List.of(statement(("DISPLAY '" + "A".repeat(4000) + "'\n           ").repeat(1049)));
        };
    }

    private static Plant statement(String statement) {
        return new Plant("GOBACK.", statement + "\n           GOBACK.");
    }

    private static Plant item(String clauses) {
        return new Plant("01  W-LIMIT ", "01  PLANTED " + clauses + ".\n       01  W-LIMIT ");
    }
}
