package dev.compileml4j.parity.pmml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.compiler.ArtifactCompiler;
import dev.compileml4j.compiler.Compilation;
import dev.compileml4j.compiler.CompileMode;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.export.PmmlExport;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.testkit.ConformanceCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An artifact that is exported to PMML and compiled again keeps every raw score, also on records beyond its table. */
class PmmlRoundTripIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void keepsTheScoresOf(CreditData data) throws Exception {
        assertKeepsScores(data.artifact(), data.csv(), data.options(), PmmlRecords.of(data));
    }

    @Test
    void keepsTheScoresOfGapsSpecialCodesBooleansAndRareLabels() throws Exception {
        Random random = new Random(1);
        List<String> homes = List.of("Rent", "own", "with parents", "München", "");
        List<String> lines = new ArrayList<>(List.of("income,bureau,home,insured,bad"));
        for (int row = 0; row < 3_000; row++) {
            boolean gap = random.nextInt(8) == 0;
            boolean noFile = random.nextInt(8) == 0;
            boolean insured = random.nextBoolean();
            int income = random.nextInt(1_000);
            int bureau = 300 + random.nextInt(550);
            int home = random.nextInt(homes.size());
            double risk = (gap ? 0.3 : income < 300 && home == 0 ? 0.5 : 0.05)
                    + (noFile ? 0.3 : bureau < 500 && !insured ? 0.3 : 0)
                    + 0.03 * home;
            lines.add(String.join(
                    ",",
                    gap ? "" : Double.toString(income / 10.0),
                    Integer.toString(noFile ? -9 : bureau),
                    row % 50 == 0 ? "rare " + row : homes.get(home),
                    insured ? "Y" : "N",
                    random.nextDouble() < risk ? "1" : "0"));
        }
        Path csv = Files.write(folder.resolve("loans.csv"), lines);
        CompileOptions.Builder options =
                CompileOptions.builder().outcomeColumn("bad").specialValues("bureau", List.of(-9.0));
        Artifact artifact =
                ArtifactCompiler.compile(TableSource.of(csv), options.build()).artifact();
        assertThat(artifact.featureNames())
                .contains("income_missing", "bureau_is_minus_9", "home_code", "insured_code");
        assertKeepsScores(artifact, csv, CompileOptions.builder().outcomeColumn("bad"), List.of());

        Compilation back = ArtifactCompiler.compile(
                TableSource.of(csv),
                CompileOptions.builder().model(folder.resolve("decision.pmml")).build());
        Row noFile = Row.of(Map.of("income", 50, "bureau", -9, "home", "own", "insured", true));
        assertThat(Decider.of(back.artifact())
                        .decide(noFile)
                        .adverseReasons()
                        .get(0)
                        .feature())
                .startsWith("bureau");
        assertThat(Decider.of(back.artifact()).baselineMicro())
                .isEqualTo(Decider.of(artifact).baselineMicro());
        assertThat(Decider.of(back.artifact()).score(noFile).pdPpm())
                .isEqualTo(Decider.of(artifact).score(noFile).pdPpm());

        Compilation distilled = ArtifactCompiler.compile(
                TableSource.of(csv),
                CompileOptions.builder()
                        .model(folder.resolve("decision.pmml"))
                        .mode(CompileMode.DISTILL)
                        .build());
        assertThat(Decider.of(distilled.artifact()).score(noFile).pd())
                .isCloseTo(Decider.of(artifact).score(noFile).pd(), Offset.offset(0.05));
    }

    @ParameterizedTest
    @ValueSource(strings = {"typical", "float32-inputs", "clamped-both-ends", "awkward-text", "reject-policy"})
    void keepsTheScoresOfTheConformanceCase(String name) throws Exception {
        ConformanceCase example = new ConformanceCase(name);
        assertKeepsScores(Artifact.load(example.artifact()), example.rowsCsv(), CompileOptions.builder(), List.of());
    }

    private void assertKeepsScores(
            Artifact artifact, Path csv, CompileOptions.Builder options, List<Map<String, Object>> table)
            throws Exception {
        Path pmml = Files.writeString(
                folder.resolve("decision.pmml"), PmmlExport.of(artifact).xml());
        CompileOptions direct = options.model(pmml).mode(CompileMode.DIRECT).build();
        Decider before = Decider.of(artifact);
        Compilation compiled = ArtifactCompiler.compile(TableSource.of(csv), direct);
        Decider after = Decider.of(compiled.artifact());
        boolean fittedToOutcomes = compiled.figures().inSample().isPresent();
        List<Map<String, Object>> records = new ArrayList<>(table);
        records.addAll(PmmlRecords.atTheEdges(artifact));
        List<Map<String, Object>> sound = records.stream()
                .filter(record -> before.faults(Row.of(record)).isEmpty())
                .toList();
        assertThat(sound).hasSizeGreaterThan(table.size());
        for (Map<String, Object> record : sound) {
            assertThat(after.score(Row.of(record)).rawMicro())
                    .as("%s", record)
                    .isEqualTo(before.score(Row.of(record)).rawMicro());
            if (!fittedToOutcomes) {
                assertThat(after.score(Row.of(record)).pdPpm())
                        .isEqualTo(before.score(Row.of(record)).pdPpm());
            }
        }
    }
}
