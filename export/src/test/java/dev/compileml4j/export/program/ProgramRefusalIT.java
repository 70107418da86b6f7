package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the exported programs refuse to score. */
class ProgramRefusalIT {
    private static final Artifact ARTIFACT = AwkwardArtifact.of(MissingPolicy.BASELINE);

    @TempDir
    Path folder;

    @Test
    void cDoesNotCompileWithFastMathOrEbcdic() throws Exception {
        Files.writeString(
                folder.resolve("scorer.c"),
                ProgramExport.of(ARTIFACT, Language.C).source());
        assertThat(Toolchain.C.shell("gcc -ffast-math -c scorer.c", folder).err())
                .contains("Fast math hides missing values");
        assertThat(Toolchain.C
                        .shell("gcc -fexec-charset=IBM1047 -c scorer.c", folder)
                        .err())
                .contains("Labels are UTF-8");
    }

    @Test
    void aCobolCallerUsesTheCopybooksNamesAndHearsOfItsMistakes() throws Exception {
        ProgramExport program = ProgramExport.of(ARTIFACT, Language.COBOL);
        Files.writeString(folder.resolve("CMLSCORE.cob"), program.source());
        Files.writeString(folder.resolve("CMLSCORE.cpy"), program.copybook().orElseThrow());
        Files.writeString(folder.resolve("CALLER.cob"), """
                IDENTIFICATION DIVISION.
                PROGRAM-ID. CALLER.
                DATA DIVISION.
                WORKING-STORAGE SECTION.
                COPY CMLSCORE.
                01  SHOWN PIC -(9)9.
                PROCEDURE DIVISION.
                    MOVE SPACES TO CML-REQUEST
                    PERFORM DECIDE
                    SET CML-GIVEN-RECORD TO TRUE
                    MOVE 'M' TO CML-INPUT-FORM (1) CML-INPUT-FORM (4)
                        CML-INPUT-FORM (5)
                    PERFORM DECIDE
                    MOVE 'T' TO CML-FORM OF CML-2-HOME
                    MOVE ' OWN House' TO CML-LABEL OF CML-2-HOME
                    MOVE 'P' TO CML-FORM OF CML-3-TERM
                    PERFORM DECIDE
                    MOVE 0.1 TO CML-PACKED OF CML-3-TERM
                    PERFORM DECIDE
                    SET CML-GIVEN-RECORD-DETAIL TO TRUE
                    PERFORM DECIDE
                    MOVE 'P' TO CML-FORM OF CML-2-HOME
                    CALL 'CMLSCORE'
                        USING CML-REQUEST CML-RESULT CML-DETAIL
                    DISPLAY CML-STATUS ' ' CML-DETAIL
                    STOP RUN.
                DECIDE.
                    CALL 'CMLSCORE' USING CML-REQUEST CML-RESULT
                    MOVE CML-STATUS-AT TO SHOWN
                    DISPLAY CML-STATUS SHOWN WITH NO ADVANCING
                    MOVE CML-LATENT-INT TO SHOWN
                    DISPLAY SHOWN.
                """.indent(7));
        Row.Builder row = Row.builder();
        ARTIFACT.inputNames().forEach(row::missing);
        long latent = Decider.of(ARTIFACT)
                .score(row.category("home", "own house").number("term", 0.1).build())
                .latentInt();

        String printed =
                Toolchain.COBOL.succeeding("cobc -x -std=ibm-strict CALLER.cob CMLSCORE.cob && ./CALLER", folder);
        assertThat(printed.replaceAll(" +", " ").lines())
                .containsExactly("2 0 -1", "2 2 -1", "2 3 -1", "0 0 " + latent, "2 0 -1", "2 M?.MM");
    }
}
