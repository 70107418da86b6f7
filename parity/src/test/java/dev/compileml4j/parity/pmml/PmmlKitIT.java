package dev.compileml4j.parity.pmml;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.compileml4j.compiler.NoticeReference;
import dev.compileml4j.export.PmmlExport;
import dev.compileml4j.parity.CreditData;
import dev.compileml4j.parity.sql.AwkwardArtifact;
import dev.compileml4j.parity.sql.LoanArtifact;
import dev.compileml4j.parity.sql.RequiredArtifact;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jpmml.evaluator.EvaluationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parity kit, used as its README says. */
class PmmlKitIT {
    @TempDir
    Path folder;

    @Test
    void passesOnTheEngine() throws Exception {
        for (Artifact artifact : List.of(
                CreditData.GERMAN.withPolicy(NoticeReference.AVERAGE),
                AwkwardArtifact.of(MissingPolicy.BASELINE),
                LoanArtifact.all())) {
            Map<String, String> kit = PmmlExport.of(artifact).parityKit();
            assertThat(kit.get("scorecard.pmml"))
                    .isEqualTo(PmmlExport.of(artifact).xml());
            PmmlSchema.assertValid(kit.get("self-check.pmml"));
            Toolchain.Outcome outcome = run(kit, kit.get("self-check.pmml"));
            assertThat(outcome.out()).startsWith("PASS");
            assertThat(outcome.exitCode()).isZero();
        }
    }

    @Test
    void failsOnAWrongScoreOrReasonAndOnARecordThatIsNotRefused() throws Exception {
        Map<String, String> kit = PmmlExport.of(RequiredArtifact.of()).parityKit();
        String wrong = kit.get("scorecard.pmml")
                .replace("partialScore=\"160000\"", "partialScore=\"160001\"")
                .replace("NEGATIVE_income\"", "R1\"");
        Toolchain.Outcome outcome = run(kit, wrong);
        assertThat(outcome.out()).contains("raw_micro should be", "_code should be \"NEGATIVE_income\"", "FAIL");
        assertThat(outcome.exitCode()).isOne();

        outcome = run(
                kit,
                kit.get("scorecard.pmml")
                        .replace("missingValueTreatment=\"returnInvalid\"", "missingValueReplacement=\"7\""));
        assertThat(outcome.out()).contains("of refused.csv got the score", "FAIL");

        assertThatThrownBy(() -> new PmmlEngine(
                        kit.get("self-check.pmml").replace("partialScore=\"160000\"", "partialScore=\"160001\"")))
                .isInstanceOf(EvaluationException.class);
    }

    private Toolchain.Outcome run(Map<String, String> kit, String pmml) throws Exception {
        for (Map.Entry<String, String> file : kit.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        PmmlEngine engine = new PmmlEngine(pmml);
        Files.writeString(folder.resolve("results.csv"), score(engine, kit.get("records.csv")));
        Files.writeString(folder.resolve("refused-results.csv"), score(engine, kit.get("refused.csv")));
        return Toolchain.JAVA.shell("java Compare.java results.csv refused-results.csv", folder);
    }

    private static String score(PmmlEngine engine, String csv) {
        StringBuilder results = new StringBuilder(line("row", engine.outputNames().stream()));
        for (NamedCsvRecord cells : CsvReader.builder().ofNamedCsvRecord(csv)) {
            Map<String, String> record = new HashMap<>(cells.getFieldsAsMap());
            record.values().removeIf(String::isEmpty);
            Map<String, String> outputs = engine.evaluate(record).orElse(Map.of());
            results.append(line(
                    cells.getField("row"), engine.outputNames().stream().map(name -> outputs.getOrDefault(name, ""))));
        }
        return results.toString();
    }

    private static String line(String id, Stream<String> cells) {
        return cells.map(cell -> ",\"" + cell.replace("\"", "\"\"") + '"').collect(joining("", id, "\r\n"));
    }
}
