package dev.compileml4j.export.program;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.export.ProgramExport;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A caller is compiled once, and its object is then linked with other models. */
class ModelSwapIT {
    private static final Artifact FIRST = Retraining.model(0);
    private static final List<String> HOMES = List.of("own", "rent");

    /** Each test puts its own statements in. A guard lies behind the result, to show a write beyond it. */
    private static final String C_CALLER = """
            #include "scorer.h"
            #include <stdio.h>
            #include <string.h>

            int main(void)
            {
                struct { scorer_result result; char guard[40000]; } storage;
                scorer_result *result = &storage.result;
                scorer_status status;
                memset(&storage, 'G', sizeof storage);
                CALL_AND_SHOW
                for (size_t i = 0; i < sizeof storage.guard; i++) {
                    if (storage.guard[i] != 'G') return 1;
                }
                if (status != SCORER_SCORED) printf("%s %d\\n", status == 2 ? "layout" : "other", (int) result->latent_int);
                return 0;
            }
            """;

    private static final String C_RECORD = """
            scorer_inputs inputs = {0};
            inputs.in_income = SCORER_NUMBER(3.5);
            inputs.in_home = scorer_text("Rent");
            inputs.in_term = SCORER_NUMBER(36);
            status = scorer_decide_inputs(&inputs, result);
            """;

    private static final String C_FEATURES = """
            double features[] = {3.5, 2, 36};
            status = scorer_decide(features, result);
            """;

    private static final String C_SCORE = """
            if (status == SCORER_SCORED) printf("%s %d %d %s\\n",
                SCORER_ARTIFACT_HASH, (int) result->raw_micro, result->pd_ppm, result->band);
            """;

    private static final String C_REASONS = """
            for (int i = 0; status == SCORER_SCORED && i < SCORER_INPUT_COUNT; i++) {
                printf("%d\\n", (int) result->input_impact_int[i]);
            }
            for (int side = 0; status == SCORER_SCORED && side < 2; side++) {
                const scorer_reasons *reasons = side == 0 ? &result->adverse : &result->favorable;
                for (int i = 0; i < reasons->count; i++) {
                    printf("%s %d\\n", reasons->at[i].code, (int) reasons->at[i].impact_int);
                }
            }
            """;

    private static final String C_NOTICE = """
            for (int i = 0; status == SCORER_SCORED && result->action == SCORER_DECLINE && i < result->notice.count; i++) {
                printf("%s %s\\n", result->notice.at[i].code, result->notice.at[i].message);
            }
            """;

    private static final String COBOL_CALLER = """
            IDENTIFICATION DIVISION.
            PROGRAM-ID. CALLER.
            DATA DIVISION.
            WORKING-STORAGE SECTION.
            COPY CMLSCORE.
            01  SHOWN PIC -(9)9.
            01  N PIC 99.
            01  S PIC 9.
            PROCEDURE DIVISION.
                INITIALIZE CML-REQUEST
            CALL_AND_SHOW
                IF GUARD NOT = ALL 'G' MOVE 1 TO RETURN-CODE END-IF
                MOVE CML-LATENT-INT TO SHOWN
                EVALUATE CML-STATUS
                    WHEN 0 CONTINUE
                    WHEN 3 DISPLAY 'layout' SHOWN
                    WHEN OTHER DISPLAY 'other' SHOWN
                END-EVALUATE
                STOP RUN.
            """;

    private static final String COBOL_RECORD = """
            SET CML-GIVEN-RECORD TO TRUE
            MOVE 'P' TO CML-FORM OF CML-1-INCOME CML-FORM OF CML-3-TERM
            MOVE 3.5 TO CML-PACKED OF CML-1-INCOME
            MOVE 36 TO CML-PACKED OF CML-3-TERM
            MOVE 'T' TO CML-FORM OF CML-2-HOME
            MOVE 'Rent' TO CML-LABEL OF CML-2-HOME
            CALL 'CMLSCORE' USING CML-REQUEST CML-RESULT OMITTED
            """;

    private static final String COBOL_FEATURES = """
            SET CML-GIVEN-FEATURES TO TRUE
            MOVE X'400C000000000000' TO CML-FEATURE (1)
            MOVE X'4000000000000000' TO CML-FEATURE (2)
            MOVE X'4042000000000000' TO CML-FEATURE (3)
            CALL 'CMLSCORE' USING CML-REQUEST CML-RESULT
            """;

    private static final String COBOL_SCORE = """
            IF CML-SCORED
                MOVE CML-RAW-MICRO TO SHOWN
                DISPLAY CML-ARTIFACT-HASH SHOWN WITH NO ADVANCING
                MOVE CML-PD-PPM TO SHOWN
                DISPLAY SHOWN ' ' CML-BAND
            END-IF
            """;

    private static final String COBOL_REASONS = """
            PERFORM VARYING N FROM 1 BY 1 UNTIL N > 3 OR NOT CML-SCORED
                MOVE CML-INPUT-IMPACT (N) TO SHOWN
                DISPLAY SHOWN
            END-PERFORM
            PERFORM VARYING S FROM 1 BY 1 UNTIL S > 2 OR NOT CML-SCORED
                PERFORM VARYING N FROM 1 BY 1
                        UNTIL N > CML-REASON-COUNT (S)
                    MOVE CML-REASON-IMPACT (S, N) TO SHOWN
                    DISPLAY CML-REASON-CODE (S, N) SHOWN
                END-PERFORM
            END-PERFORM
            """;

    private static final String COBOL_NOTICE = """
            PERFORM VARYING N FROM 1 BY 1 UNTIL NOT CML-SCORED
                    OR NOT CML-DECLINE OR N > CML-NOTICE-COUNT
                DISPLAY CML-NOTICE-CODE (N) ' '
                    CML-NOTICE-MESSAGE (N) (1:CML-NOTICE-LENGTH (N))
            END-PERFORM
            """;

    private static final List<String> REFUSED = List.of("layout -1");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void aRetrainedModelGivesAnOldCallerItsOwnIntegersAndReasons(Toolchain tools) throws Exception {
        compileCaller(tools, explained(tools, Retraining.withPolicy(FIRST, "Low"), 1), everything(tools));
        for (int seed = 0; seed < 6; seed++) {
            Artifact next = Retraining.withPolicy(Retraining.model(seed), "M".repeat(1 + seed * 799));
            int topK = 1 + 5 * seed;
            Decision decision = Decider.of(next).withTopK(topK).decide(Retraining.applicant("rent"));
            List<String> expected = new ArrayList<>(List.of(score(next)));
            for (Input input : Artifacts.content(next).features().inputs()) {
                expected.add(Long.toString(input.features().stream()
                        .mapToLong(j -> decision.contributions().get(j).impactInt())
                        .sum()));
            }
            List<Reason> reasons = Stream.concat(
                            decision.adverseReasons().stream(), decision.favorableReasons().stream())
                    .toList();
            reasons.forEach(reason -> expected.add(reason.code() + " " + reason.impactInt()));
            decision.notice().forEach(reason -> expected.add(reason.code() + " " + reason.message()));
            assertThat(reasons).isNotEmpty();
            assertThat(decision.notice()).isNotEmpty();

            assertThat(linkedWith(tools, explained(tools, next, topK))).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void aModelWithOtherInputsOrLessToGiveRefusesTheCaller(Toolchain tools) throws Exception {
        Artifact policy = Retraining.withPolicy(FIRST, "Low");
        compileCaller(tools, explained(tools, policy, 3), everything(tools));
        List<ProgramExport> others = List.of(
                explained(tools, Retraining.withPolicy(Retraining.model(0, "salary", "", HOMES, "B"), "Low"), 3),
                explained(tools, Retraining.withPolicy(Retraining.model(0, "income", "%", HOMES, "B"), "Low"), 3),
                explained(tools, PolicyArtifact.saying(List.of("More columns")), 3),
                explained(tools, FIRST, 3),
                plain(tools, policy));
        for (ProgramExport other : others) {
            assertThat(linkedWith(tools, other)).isEqualTo(REFUSED);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void aCallerOfScoresIsServedByAModelThatGivesMore(Toolchain tools) throws Exception {
        compileCaller(
                tools, plain(tools, FIRST), tools == Toolchain.C ? C_RECORD + C_SCORE : COBOL_RECORD + COBOL_SCORE);
        Artifact next = Retraining.withPolicy(Retraining.model(3), "M".repeat(4000));
        assertThat(linkedWith(tools, explained(tools, next, 32))).containsExactly(score(next));
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void aCallerOfPointsIsRefusedByAModelWithoutThem(Toolchain tools) throws Exception {
        Artifact points = Artifact.load(Repository.fixture("compatibility/points/decision.json"));
        compileCaller(tools, plain(tools, points), allMissing(tools, points));
        assertThat(linkedWith(tools, plain(tools, points))).isEmpty();
        assertThat(linkedWith(tools, plain(tools, withoutPoints(points)))).isEqualTo(REFUSED);
    }

    private static Artifact withoutPoints(Artifact artifact) {
        ArtifactContent content = Artifacts.content(artifact);
        return Artifacts.seal(new ArtifactContent(
                content.scale(),
                content.model(),
                content.calibration(),
                content.bands(),
                content.features(),
                Map.of(),
                content.topK(),
                content.metadata()));
    }

    /** The seeds 0 and 12 give the same features, so that only the order of the labels tells the models apart. */
    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void aCallerOfFeaturesIsRefusedOnceTheyMeanSomethingElse(Toolchain tools) throws Exception {
        Artifact first = Retraining.model(0, "income", "", HOMES, "B");
        Artifact sameCodes = Retraining.model(12, "income", "", HOMES, "Another");
        Artifact otherCodes = Retraining.model(12, "income", "", List.of("rent", "own"), "B");
        compileCaller(
                tools, plain(tools, first), tools == Toolchain.C ? C_FEATURES + C_SCORE : COBOL_FEATURES + COBOL_SCORE);
        assertThat(linkedWith(tools, plain(tools, sameCodes))).containsExactly(score(sameCodes));
        assertThat(linkedWith(tools, plain(tools, otherCodes))).isEqualTo(REFUSED);
        assertThat(linkedWith(tools, plain(tools, Retraining.model(1)))).isEqualTo(REFUSED);
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void aLabelBeyondTheUsualRoomGivesCobolAnotherLayoutAndAWarning(Toolchain tools) throws Exception {
        compileCaller(
                tools, plain(tools, FIRST), tools == Toolchain.C ? C_RECORD + C_SCORE : COBOL_RECORD + COBOL_SCORE);
        Artifact fitting = Retraining.model(1, "income", "", List.of("rent", "x".repeat(224)), "B".repeat(64));
        Artifact beyond = Retraining.model(1, "income", "", List.of("rent", "x".repeat(225)), "B");
        assertThat(plain(tools, fitting).warnings()).isEmpty();
        assertThat(linkedWith(tools, plain(tools, fitting))).containsExactly(score(fitting));
        assertThat(plain(tools, beyond).warnings()).hasSize(tools == Toolchain.C ? 0 : 1);
        assertThat(linkedWith(tools, plain(tools, beyond)))
                .isEqualTo(tools == Toolchain.C ? List.of(score(beyond)) : REFUSED);
    }

    /** Both were built for the very model that they are linked with. */
    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void aCallerBuiltWithRelease01IsRefusedAndOneOfRelease02IsServed(Toolchain tools) throws Exception {
        Artifact lender = Artifact.load(Repository.fixture("faults/records/lender.json"));
        String ending = tools == Toolchain.C ? ".h" : ".cpy";
        String features = tools == Toolchain.C
                ? "double features[7] = {0}; status = scorer_decide(features, result);"
                : "SET CML-GIVEN-FEATURES TO TRUE\nCALL 'CMLSCORE' USING CML-REQUEST CML-RESULT\n";
        for (String call : List.of(allMissing(tools, lender), features)) {
            compileCaller(tools, Files.readString(Repository.fixture("compatibility/lender" + ending)), call);
            assertThat(linkedWith(tools, explained(tools, lender, 5))).isEqualTo(REFUSED);
        }

        Row.Builder row = Row.builder();
        lender.inputNames().forEach(row::missing);
        Decision decision = Decider.of(lender).decide(row.build());
        compileCaller(
                tools,
                Files.readString(Repository.fixture("compatibility/lender-0.2" + ending)),
                allMissing(tools, lender) + (tools == Toolchain.C ? C_SCORE : COBOL_SCORE));
        assertThat(linkedWith(tools, explained(tools, lender, 5))).containsExactly(score(lender, decision));
    }

    /** If this fails, a field has moved under the same id. Raise the layout's version, or put the field back. */
    @ParameterizedTest
    @EnumSource(names = {"C", "COBOL"})
    void theFieldsAreThoseOfRelease02(Toolchain tools) throws Exception {
        ProgramExport export = explained(tools, Artifact.load(Repository.fixture("faults/records/lender.json")), 5);
        String stored = Files.readString(
                Repository.fixture("compatibility/lender-0.2" + (tools == Toolchain.C ? ".h" : ".cpy")));
        assertThat(fields(export.header().or(export::copybook).orElseThrow()))
                .hasSizeGreaterThan(30)
                .isEqualTo(fields(stored));
    }

    private static List<String> fields(String declarations) {
        return declarations
                .replaceAll("(?s)/\\*.*?\\*/", "")
                .lines()
                .map(String::strip)
                .filter(line -> line.matches("[01]\\d  .*|[^(]*;"))
                .toList();
    }

    private static String allMissing(Toolchain tools, Artifact artifact) {
        int columns = artifact.inputNames().size();
        if (tools == Toolchain.C) {
            return "scorer_value record[] = {" + "{__builtin_nan(\"\"), NULL},".repeat(columns) + "};\n"
                    + "status = scorer_decide_record(record, result);\n";
        }
        return Stream.of(
                        "SET CML-GIVEN-RECORD TO TRUE",
                        "PERFORM VARYING N FROM 1 BY 1 UNTIL N > " + columns,
                        "    MOVE 'M' TO CML-INPUT-FORM (N)",
                        "END-PERFORM",
                        "CALL 'CMLSCORE' USING CML-REQUEST CML-RESULT")
                .collect(joining("\n", "", "\n"));
    }

    private static String everything(Toolchain tools) {
        return tools == Toolchain.C
                ? C_RECORD + C_SCORE + C_REASONS + C_NOTICE
                : COBOL_RECORD + COBOL_SCORE + COBOL_REASONS + COBOL_NOTICE;
    }

    private static ProgramExport plain(Toolchain tools, Artifact artifact) {
        return BuiltKit.export(artifact, tools, OptionalInt.empty());
    }

    private static ProgramExport explained(Toolchain tools, Artifact artifact, int topK) {
        return BuiltKit.export(artifact, tools, OptionalInt.of(topK));
    }

    private static String score(Artifact artifact) {
        return score(artifact, Decider.of(artifact).decide(Retraining.applicant("rent")));
    }

    private static String score(Artifact artifact, Decision decision) {
        return artifact.hash() + " " + decision.score().rawMicro() + " "
                + decision.score().pdPpm() + " " + decision.score().band();
    }

    private void compileCaller(Toolchain tools, ProgramExport export, String statements) throws Exception {
        compileCaller(tools, export.header().or(export::copybook).orElseThrow(), statements);
    }

    private void compileCaller(Toolchain tools, String declarations, String statements) throws Exception {
        if (tools == Toolchain.C) {
            Files.writeString(folder.resolve("scorer.h"), declarations);
            Files.writeString(folder.resolve("caller.c"), C_CALLER.replace("CALL_AND_SHOW", statements));
            tools.succeeding("gcc -std=c99 -O2 -c caller.c", folder);
            return;
        }
        String guard = "           05  GUARD PIC X(40000) VALUE ALL 'G'.\n";
        Files.writeString(
                folder.resolve("CMLSCORE.cpy"),
                declarations.contains("01  CML-DETAIL")
                        ? declarations.replace("       01  CML-DETAIL", guard + "       01  CML-DETAIL")
                        : declarations + guard);
        Files.writeString(
                folder.resolve("caller.cob"),
                COBOL_CALLER.replace("CALL_AND_SHOW\n", statements.indent(4)).indent(7));
        tools.succeeding("cobc -c -x -std=ibm-strict caller.cob", folder);
    }

    /** What the caller prints. It exits with 1 if its guard was touched. */
    private List<String> linkedWith(Toolchain tools, ProgramExport export) throws Exception {
        String model = tools == Toolchain.C ? "scorer.c" : "CMLSCORE.cob";
        Files.writeString(folder.resolve(model), export.source());
        String build = tools == Toolchain.C
                ? "gcc -std=c99 -o program caller.o scorer.c"
                : "cobc -c -std=ibm-strict -debug CMLSCORE.cob && cobc -x -o program caller.o CMLSCORE.o";
        return tools.succeeding(build + " && ./program", folder)
                .lines()
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
    }
}
