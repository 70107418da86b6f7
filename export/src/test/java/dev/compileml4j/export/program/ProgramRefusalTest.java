package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.export.ExportException;
import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.ConformanceCase;
import dev.compileml4j.testkit.RandomArtifact;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the exporter writes in its comments, and what it refuses to write. */
class ProgramRefusalTest {
    @ParameterizedTest
    @CsvSource({
        "depth-3-residual, C, scorer, EXPLAIN_NOT_EXACT",
        "typical, C, my-scorer, BAD_PROGRAM_ID",
        "typical, JAVA, class, BAD_PROGRAM_ID",
        "typical, JAVA, String, BAD_PROGRAM_ID",
        "typical, JAVA, Bins, BAD_PROGRAM_ID",
        "typical, JAVA, com.new.Scorer, BAD_PROGRAM_ID",
        "typical, COBOL, IT'S, BAD_PROGRAM_ID",
        "typical, COBOL, A-NAME-THAT-HAS-31-LETTERS-IN-1, BAD_PROGRAM_ID"
    })
    void refusesWithACode(String sample, Language language, String name, String code) throws IOException {
        Artifact artifact = Artifact.load(new ConformanceCase(sample).artifact());
        assertThatThrownBy(() -> ProgramExport.of(artifact, language)
                        .withName(name)
                        .withReasons(3)
                        .source())
                .isInstanceOfSatisfying(
                        ExportException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void cobolRefusesAReasonCodeThatIsNotAscii() {
        String json = RandomArtifact.ordinary(2, 2, 1)
                .json()
                .replaceFirst(
                        "\"reasons\":.*?,\"runtime\"", "\"reasons\":{\"x0\":{\"code\":\"D\u00c9BIT\"}},\"runtime\"");
        Artifact artifact = Artifacts.seal(JsonReader.read(json));
        assertThatThrownBy(() -> ProgramExport.of(artifact, Language.COBOL)
                        .withReasons(3)
                        .source())
                .isInstanceOf(ExportException.class)
                .hasMessageStartingWith("REASON_CODE_NOT_ASCII: the reason code \"D\u00c9BIT\"");
        assertThat(ProgramExport.of(artifact, Language.COBOL).source()).isASCII();
    }

    @ParameterizedTest
    @EnumSource
    void theCommentsStateEachInputsTypeAndUnit(Language language) {
        Artifact artifact = ContractArtifact.of(MissingPolicy.BASELINE);
        assertThat(ProgramExport.of(artifact, language).source())
                .contains(
                        "rate: a number in %, so 19% is 19. Training saw -8.1 to 70.3.",
                        "Special codes: 99.9, -9, 0.",
                        "city: a category, as text.",
                        "owner: a boolean.",
                        "term: a category, as a number.",
                        "phone: a number, or a boolean for 1 or 0.",
                        "income: a number in (U+20AC).");
    }

    @Test
    void columnsThatReduceToOneNameInCStayApart() {
        String json = RandomArtifact.ordinary(2, 2, 1)
                .json()
                .replace("\"x0\"", "\"a b\"")
                .replace("\"x1\"", "\"A/B\"");
        Artifact artifact = Artifacts.seal(JsonReader.read(json));
        assertThat(ProgramExport.of(artifact, Language.C).source())
                .contains("SCORER_AT_A_B = 0,", "SCORER_AT_A_B_1 = 1,");
    }

    @ParameterizedTest
    @EnumSource
    void aMessageOfMoreThan4000BytesIsRefusedOnlyWhereItWouldBeGiven(Language language) {
        ProgramExport export = ProgramExport.of(PolicyArtifact.saying(List.of("a" + "\u00e9".repeat(2000))), language);
        assertThatThrownBy(export.withReasons(3)::source)
                .isInstanceOf(ExportException.class)
                .hasMessageStartingWith("MESSAGE_TOO_LONG: a message of the reason \"N'")
                .hasMessageContaining("4001 bytes");
        assertThat(export.source()).contains("decline");
    }

    @Test
    void cRefusesAZeroByteInAMessage() {
        assertThatThrownBy(ProgramExport.of(PolicyArtifact.saying(List.of("A\0B")), Language.C)
                        .withReasons(3)::source)
                .hasMessageStartingWith("TEXT_HAS_NUL: \"A\\0B\"");
    }

    @Test
    void cobolRefusesACodeOfANoticeThatIsNotAscii() {
        Artifact artifact = PolicyArtifact.of(
                RandomArtifact.ordinary(2, 2, 1).json(),
                1,
                policy -> policy.withObject("/last_resort").put("code", "\u00c9"));
        assertThatThrownBy(ProgramExport.of(artifact, Language.COBOL).withReasons(3)::source)
                .hasMessageStartingWith("REASON_CODE_NOT_ASCII: the reason code \"\u00c9\"");
    }

    @Test
    void onlyAPolicyTakesTheNameActionInJava() {
        ProgramExport plain = ProgramExport.of(ContractArtifact.withoutInputs(), Language.JAVA);
        assertThat(plain.withName("Action").source()).contains("class Action");
        assertThatThrownBy(ProgramExport.of(PolicyArtifact.saying(List.of("A")), Language.JAVA)
                        .withName("Action")::source)
                .hasMessageStartingWith("BAD_PROGRAM_ID");
    }

    @Test
    void aStringInCCannotHoldAZeroByte() {
        Artifact artifact = AwkwardArtifact.of(MissingPolicy.BASELINE, List.of("A\0B", "B", "C", "D"));
        assertThatThrownBy(ProgramExport.of(artifact, Language.C)::source)
                .isInstanceOf(ExportException.class)
                .hasMessageStartingWith("TEXT_HAS_NUL: \"A\\0B\"");
    }
}
