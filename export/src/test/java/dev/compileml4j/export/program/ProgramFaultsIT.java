package dev.compileml4j.export.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.Toolchain;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The stored artifacts of encoding 1 in fixtures/faults/records, with the records that they once read wrongly. */
class ProgramFaultsIT {
    @TempDir
    Path folder;

    private record Export(List<Input> inputs, BuiltKit kit) {
        /** Each cell is given in the type of its column. */
        String line(String header, String cells) {
            List<String> names = List.of(header.split(",", -1));
            List<KitValue> record = new ArrayList<>();
            for (Input input : inputs) {
                String cell = cells.split(",", -1)[names.indexOf(input.column())];
                record.add(
                        input instanceof Input.TextCategory
                                ? KitValue.text(cell)
                                : KitValue.number(Double.parseDouble(cell)));
            }
            return ProgramParityKit.line("R", record);
        }

        List<String> lines(String csv) throws IOException {
            List<String> rows = Files.readAllLines(fixture(csv));
            return rows.stream().skip(1).map(row -> line(rows.get(0), row)).toList();
        }

        List<String> answers(String csv) throws Exception {
            return kit.answers(lines(csv));
        }

        String answer(String line) throws Exception {
            return kit.answers(List.of(line)).get(0);
        }
    }

    private Export export(String file, Toolchain tools) throws Exception {
        Artifact artifact = Artifact.load(fixture(file));
        BuiltKit kit = BuiltKit.of(artifact, tools, OptionalInt.empty(), folder);
        kit.assertPasses();
        ProgramContractIT.assertEveryHoldingAgrees(artifact, kit);
        return new Export(Artifacts.content(artifact).features().inputs(), kit);
    }

    private static Path fixture(String name) {
        return Repository.fixture("faults/records/" + name);
    }

    private static int pdPpm(String answer) {
        return Integer.parseInt(answer.split(" ", -1)[3]);
    }

    private static String features(double... values) {
        return ProgramParityKit.line(
                "F", DoubleStream.of(values).mapToObj(KitValue::number).toList());
    }

    @ParameterizedTest
    @EnumSource
    void everySpellingOfTheLendersApplicantGetsOneDecision(Toolchain tools) throws Exception {
        Export lender = export("lender.json", tools);
        String ok = lender.lines("label-spellings/ok.csv").get(0);
        String decision = lender.answer(ok);
        assertThat(Math.round(pdPpm(decision) / 1000.0)).isEqualTo(236);
        assertThat(lender.answers("label-spellings/tf.csv")).containsExactly(decision);
        assertThat(lender.answers("label-spellings/padded.csv")).containsExactly(decision);
        assertThat(lender.answers("numbers-as-codes/stray.csv").get(0)).endsWith(" 1 4U");

        String zurich = KitValue.text("Z\u00fcrich").spelling();
        List<String> munich = lender.kit.answers(List.of("M\u00fcnchen", "M\u00dcNCHEN", "Mu\u0308nchen").stream()
                .map(city -> ok.replace(zurich, KitValue.text(city).spelling()))
                .toList());
        assertThat(munich).containsOnly(munich.get(0)).allMatch(answer -> answer.endsWith("] 0"));
        if (tools != Toolchain.JAVA) {
            String windows = KitValue.spelling("Z\u00fcrich".getBytes(Charset.forName("windows-1252")));
            assertThat(lender.answer(ok.replace(zurich, windows))).isEqualTo("rejected 5X");
        }
    }

    @ParameterizedTest
    @EnumSource
    void oneAndZeroAreTrueAndFalse(Toolchain tools) throws Exception {
        Export export = export("numbers-as-codes/onlybool.json", tools);
        assertThat(export.answers("numbers-as-codes/b_01.csv"))
                .doesNotHaveDuplicates()
                .isEqualTo(export.answers("numbers-as-codes/b_words.csv"));
    }

    @ParameterizedTest
    @EnumSource
    void aNumberIsNotTakenForACode(Toolchain tools) throws Exception {
        assertThat(export("numbers-as-codes/ynu.json", tools).answers("numbers-as-codes/y_01.csv"))
                .containsExactly("rejected 3C", "rejected 3C");
    }

    @ParameterizedTest
    @EnumSource
    void aFlagIsZeroOrOne(Toolchain tools) throws Exception {
        List<String> lines = List.of(features(52_000, 0.31, Double.NaN, Double.NaN), features(52, 0, 0.31, 1200));
        assertThat(export("flags/fl.json", tools).kit.answers(lines)).containsExactly("rejected 4", "rejected 4");
    }

    @ParameterizedTest
    @EnumSource
    void aFractionOfZerosIsTheSameLabel(Toolchain tools) throws Exception {
        Export export = export("label-spellings/my.json", tools);
        assertThat(export.answers("label-spellings/float.csv"))
                .isEqualTo(export.answers("label-spellings/int.csv"))
                .allMatch(answer -> answer.endsWith("] 0"));
    }

    @ParameterizedTest
    @EnumSource
    void aDatabasesFalseIsFalseAndTextIsNoNumber(Toolchain tools) throws Exception {
        Export export = export("sql-types/decision.json", tools);
        String zero = KitValue.number(0).spelling();
        String sixty = KitValue.number(60).spelling();
        assertThat(pdPpm(export.answer("R " + sixty + " " + zero + " " + zero))).isEqualTo(427_598);
        assertThat(pdPpm(export.answer(export.line("term,owner,x", "60,True,0"))))
                .isEqualTo(795_959);
        for (String term : List.of("60d", "0x1p3")) {
            Toolchain.Outcome outcome = tools.run("ParityHarness", "R =" + term + " true " + zero + "\n", folder);
            // In COBOL it is a bad request, at which the harness stops.
            assertThat(outcome.out() + outcome.exitCode())
                    .isEqualTo(
                            tools == Toolchain.COBOL
                                    ? "line 1: expected R and 3 values, or F and 3\n1"
                                    : "rejected 1N\n0");
        }
    }
}
