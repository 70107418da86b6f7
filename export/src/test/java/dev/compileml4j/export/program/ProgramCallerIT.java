package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs as users write them, including those that were written for the first release. */
class ProgramCallerIT {
    @TempDir
    Path folder;

    private Artifact lender;
    private int pdPpm;
    private int homelessPdPpm;

    @BeforeEach
    void decideTheApplicant() throws IOException {
        lender = Artifact.load(Repository.fixture("faults/records/lender.json"));
        Row.Builder row = Row.builder()
                .number("income", 7837)
                .number("util", 0.19)
                .number("balance", -2349.99)
                .category("home", "own")
                .category("city", "Z\u00fcrich")
                .bool("owner", false)
                .number("edu", 2);
        pdPpm = Decider.of(lender).score(row.build()).pdPpm();
        homelessPdPpm = Decider.of(lender).score(row.missing("home").build()).pdPpm();
    }

    private List<String> run(Toolchain tools, String exportFile, String callerFile, String caller) throws Exception {
        Language language = Language.valueOf(tools.name());
        Files.writeString(
                folder.resolve(exportFile),
                ProgramExport.of(lender, language).withReasons(5).source());
        Files.writeString(folder.resolve(callerFile), caller);
        tools.compile(folder, callerFile, exportFile);
        Toolchain.Outcome outcome = tools.run("Caller", "", folder);
        assertThat(outcome.err()).isEmpty();
        return outcome.out()
                .lines()
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
    }

    @Test
    void cValuesMayBeFilledInByHandOrMadeByTheirCalls() throws Exception {
        List<String> printed = run(Toolchain.C, "scorer.c", "caller.c", """
                #define SCORER_DECLARATIONS_ONLY
                #include "scorer.c"
                #include <stdio.h>
                #include <string.h>

                static void decide(const scorer_value record[])
                {
                    scorer_result result;
                    switch (scorer_decide_record(record, &result)) {
                    case SCORER_SCORED:
                        printf("%d %d\\n", result.pd_ppm, result.unseen_count);
                        break;
                    case SCORER_REJECTED:
                        printf("%s %d\\n", scorer_input_name(result.rejected_at), result.pd_ppm);
                        break;
                    default:
                        break;
                    }
                }

                int main(void)
                {
                    scorer_value whole[SCORER_INPUT_COUNT] = {
                        {7837, NULL}, {0.19, NULL}, {-2349.99, NULL}, {0, "own"}, {0, "Z\\303\\274rich"},
                        {0, "False"}, {2, NULL}};
                    decide(whole);

                    /* The member that a column does not read may hold anything. */
                    scorer_value half[SCORER_INPUT_COUNT];
                    memset(half, 0x5A, sizeof half);
                    for (int i = 0; i < SCORER_INPUT_COUNT; i++) {
                        if (whole[i].label != NULL) {
                            half[i].label = whole[i].label;
                        } else {
                            half[i].number = whole[i].number;
                        }
                    }
                    decide(half);

                    whole[3].label = "boat";
                    decide(whole);
                    whole[3].label = NULL;
                    decide(whole);
                    whole[5] = (scorer_value) {1, NULL};
                    decide(whole);

                    scorer_value made[SCORER_INPUT_COUNT] = {
                        SCORER_NUMBER(7837), SCORER_NUMBER(0.19f), SCORER_NUMBER(-2349.99), scorer_text("OWN"),
                        scorer_text("Zu\\314\\210rich"), scorer_boolean(0), SCORER_NUMBER((char) 2)};
                    decide(made);
                    made[SCORER_AT_EDU] = scorer_text("2");
                    decide(made);
                    made[SCORER_AT_HOME] = SCORER_NUMBER(0);
                    decide(made);
                    printf("%.0f\\n", SCORER_NUMBER(16777217).number);
                    return 0;
                }
                """);
        assertThat(printed)
                .containsExactly(
                        pdPpm + " 0",
                        pdPpm + " 0",
                        homelessPdPpm + " 1",
                        homelessPdPpm + " 0",
                        "owner -1",
                        pdPpm + " 0",
                        "edu -1",
                        "home -1",
                        "16777217");
    }

    @Test
    void aJavaCallerOfTheFirstReleaseStillCompiles() throws Exception {
        List<String> printed = run(Toolchain.JAVA, "Scorer.java", "Caller.java", """
                import java.util.*;

                class Caller {
                    public static void main(String[] args) {
                        Object[] values = {7837, 0.19, -2349.99, "own", "Z\\u00fcrich", "False", 2L};
                        Map<String, Object> record = new HashMap<>();
                        for (int i = 0; i < values.length; i++) record.put(Scorer.inputNames()[i], values[i]);
                        System.out.println(Scorer.decide(record).pdPpm);
                        System.out.println(Scorer.decide(new double[] {7837, 0.19, -2349.99, 0, 1, 1, 0}).pdPpm);
                        record.put("home", "boat");
                        try {
                            Scorer.Result result = Scorer.decide(record);
                            System.out.println(result.pdPpm + " " + result.unseenCategories);
                        } catch (Scorer.RejectedException e) {
                            System.out.println(e.getMessage());
                        }
                    }
                }
                """);
        assertThat(printed).containsExactly("" + pdPpm, "" + pdPpm, homelessPdPpm + " [home]");
    }

    /** Its source is as the first release's manual has it. Only the copybook is today's. */
    @Test
    void aCobolCallerOfTheFirstReleaseWorksOnceItIsCompiledAgain() throws Exception {
        Files.writeString(
                folder.resolve("CMLSCORE.cpy"),
                ProgramExport.of(lender, Language.COBOL)
                                .withReasons(5)
                                .copybook()
                                .orElseThrow() + "           05  GUARD PIC X(64) VALUE ALL 'G'.\n");
        List<String> printed = run(Toolchain.COBOL, "CMLSCORE.cob", "CALLER.cob", """
                IDENTIFICATION DIVISION.
                PROGRAM-ID. CALLER.
                DATA DIVISION.
                WORKING-STORAGE SECTION.
                COPY CMLSCORE.
                01  SHOWN PIC -(9)9.
                PROCEDURE DIVISION.
                    SET CML-GIVEN-RECORD TO TRUE
                    MOVE 'P' TO CML-INPUT-FORM (1) CML-INPUT-FORM (2)
                        CML-INPUT-FORM (3) CML-INPUT-FORM (7)
                    MOVE 'T' TO CML-INPUT-FORM (4) CML-INPUT-FORM (5)
                        CML-INPUT-FORM (6)
                    MOVE 7837 TO CML-PACKED OF CML-1-INCOME
                    MOVE 0.19 TO CML-PACKED OF CML-2-UTIL
                    MOVE -2349.99 TO CML-PACKED OF CML-3-BALANCE
                    MOVE 'own' TO CML-LABEL OF CML-4-HOME
                    MOVE X'5AC3BC72696368' TO CML-LABEL OF CML-5-CITY
                    MOVE 'False' TO CML-LABEL OF CML-6-OWNER
                    MOVE 2 TO CML-PACKED OF CML-7-EDU
                    PERFORM DECIDE
                    DISPLAY CML-REASON-CODE (1, 1)
                    MOVE ALL 'boat' TO CML-LABEL OF CML-4-HOME
                    PERFORM DECIDE
                    MOVE '1' TO CML-LABEL OF CML-4-HOME
                    PERFORM DECIDE
                    DISPLAY GUARD
                    STOP RUN.
                DECIDE.
                    CALL 'CMLSCORE' USING CML-REQUEST CML-RESULT
                    MOVE CML-PD-PPM TO SHOWN
                    DISPLAY CML-STATUS SHOWN WITH NO ADVANCING
                    MOVE CML-UNSEEN-COUNT TO SHOWN
                    DISPLAY SHOWN.
                """.indent(7));
        String reason = Decider.of(lender)
                .decide(new double[] {7837, 0.19, -2349.99, 0, 1, 1, 0})
                .adverseReasons()
                .get(0)
                .code();
        assertThat(printed)
                .containsExactly("0 " + pdPpm + " 0", reason, "0 " + homelessPdPpm + " 1", "1 -1 0", "G".repeat(64));
    }
}
