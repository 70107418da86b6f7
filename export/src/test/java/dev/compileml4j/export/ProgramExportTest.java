package dev.compileml4j.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.testkit.RandomArtifact;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The options and the files. The integration tests of the package below compile and run the programs. */
class ProgramExportTest {
    private static final String JSON = RandomArtifact.ordinary(2, 3, 1).json();
    private static final Artifact ARTIFACT = Artifacts.seal(JsonReader.read(JSON));

    @ParameterizedTest
    @CsvSource({"C, int main(, round_impacts", "JAVA, void main(, impactInt", "COBOL, CMLMAIN, CML-IMPACT-INT"})
    void eachOptionGivesANewExportAndKeepsTheOthers(Language language, String main, String impacts) {
        ProgramExport plain = ProgramExport.of(ARTIFACT, language);
        ProgramExport full = plain.withDriver().withName("Retail").withReasons(2);
        assertThat(full.source())
                .contains(main, impacts, "Retail")
                .isEqualTo(plain.withReasons(2).withName("Retail").withDriver().source());
        assertThat(plain.source()).contains(language.defaultName()).doesNotContain(main, impacts, "Retail");
    }

    @ParameterizedTest
    @CsvSource({
        "C, scorer.c, parity-harness.c",
        "JAVA, Scorer.java, ParityHarness.java",
        "COBOL, CMLSCORE.cob, CMLMAIN.cob"
    })
    void theKitHoldsTheExportWithoutItsDriver(Language language, String file, String harness) {
        ProgramExport export = ProgramExport.of(ARTIFACT, language).withReasons(1);
        assertThat(export.withDriver().parityKit())
                .containsEntry(file, export.source())
                .containsKeys(harness, "records.txt", "expected.txt", "run.sh", "README.txt");
    }

    @Test
    void onlyCobolHasACopybook() {
        ProgramExport cobol = ProgramExport.of(ARTIFACT, Language.COBOL);
        assertThat(cobol.copybook()).contains(cobol.parityKit().get("CMLSCORE.cpy"));
        assertThat(ProgramExport.of(ARTIFACT, Language.C).copybook()).isEmpty();
        assertThat(ProgramExport.of(ARTIFACT, Language.JAVA).copybook()).isEmpty();
    }

    @Test
    void onlyCHasAHeader() {
        ProgramExport c = ProgramExport.of(ARTIFACT, Language.C);
        assertThat(c.header()).contains(c.parityKit().get("scorer.h"));
        assertThat(ProgramExport.of(ARTIFACT, Language.COBOL).header()).isEmpty();
        assertThat(ProgramExport.of(ARTIFACT, Language.JAVA).header()).isEmpty();
    }

    @Test
    void warnsOfAProgramNameThatZosWouldChange() {
        ProgramExport cobol = ProgramExport.of(ARTIFACT, Language.COBOL);
        assertThat(cobol.warnings()).isEmpty();
        assertThat(cobol.withName("retail-model2").warnings())
                .singleElement()
                .asString()
                .contains("linked as RETAIL0M ");
    }

    @ParameterizedTest
    @EnumSource
    void usersTextIsNeitherReadAsATagNorEscapedForHtml(Language language) {
        String variable = "{{hash}}<a&b>$1";
        String section = "{{#explain}}{{>x}}";
        String json = JSON.replace("\"x0\"", '"' + variable + '"').replace("\"x1\"", '"' + section + '"');
        // COBOL holds a text with a brace as its bytes.
        UnaryOperator<String> held = text ->
                language == Language.COBOL ? HexFormat.of().withUpperCase().formatHex(text.getBytes(UTF_8)) : text;
        assertThat(ProgramExport.of(Artifacts.seal(JsonReader.read(json)), language)
                        .source())
                .contains(held.apply(variable), held.apply(section));
    }

    @Test
    void everyFileIsRefusedWithThePublicException() {
        ProgramExport export = ProgramExport.of(ARTIFACT, Language.COBOL).withName("no spaces");
        for (ThrowingCallable file : List.<ThrowingCallable>of(export::source, export::copybook, export::parityKit)) {
            assertThatThrownBy(file)
                    .isInstanceOfSatisfying(
                            ExportException.class, e -> assertThat(e.code()).isEqualTo("BAD_PROGRAM_ID"));
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> export.withReasons(-1))
                .withMessageContaining("negative");
    }
}
