package dev.compileml4j.governance.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.Validator;
import dev.compileml4j.runtime.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Weights count in every check. */
class GateWeightsTest {
    @TempDir
    Path folder;

    private final KnownBook lender = new KnownBook();

    private Validator.Builder on(List<String> rows) throws IOException {
        Path file = Files.writeString(
                Files.createTempFile(folder, "rows", ".csv"), "a,b,c,d,e,f,bad,dip,coin,w\n" + String.join("\n", rows));
        return Validator.builder()
                .table(TableSource.of(file))
                .outcomeColumn("bad")
                .model(KnownBook.sourceModel(folder));
    }

    private Validation run(Validator.Builder gate) {
        return gate.build().validate(lender.seal());
    }

    /** Some have a gap. */
    private List<String> rows() throws IOException {
        return Files.readAllLines(KnownBook.table(folder, 1_000)).stream()
                .skip(1)
                .map(row -> row.replaceFirst("^0\\.0\\d*", ""))
                .toList();
    }

    /** From 0 to 3, and tied to both the features and the outcome. */
    private static int weight(String row) {
        return (row.charAt(2) > '5' ? 1 : 0) + (row.endsWith("true,true,true") ? 2 : row.length() % 3);
    }

    private List<String> weighted(double scale) throws IOException {
        return rows().stream().map(row -> row + "," + scale * weight(row)).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct", "distilled"})
    void wholeWeightsGiveTheEstimatesOfRepeatedRows(String mode) throws IOException {
        lender.metadata = lender.metadata.with("mode", mode);
        List<String> repeated = rows().stream()
                .flatMap(row -> Collections.nCopies(weight(row), row + ",1").stream())
                .toList();
        Validation expected = run(on(repeated).championColumn("b"));
        Validation found = run(on(weighted(1)).weightColumn("w").championColumn("b"));

        Map<Kind, List<String>> estimates = Map.of(
                Kind.FIDELITY,
                        mode.equals("direct") ? List.of("differing_share") : List.of("rank_agreement", "retention"),
                Kind.BANDS, List.of("distinct_scores", "largest_tie_share", "gini_lost"),
                Kind.BAD_RATES, List.of("band_gini"),
                Kind.CHURN, List.of("psi"),
                Kind.BENCHMARK, List.of("gini", "benchmark_gini"),
                Kind.CALIBRATION, List.of("predicted", "observed", "brier", "odds_ratio", "tilt_odds_ratio"));
        estimates.forEach((kind, names) ->
                names.forEach(name -> assertThat(found.check(kind).figures().get(name))
                        .as(name)
                        .isCloseTo(expected.check(kind).figures().get(name), within(1e-9))));
        assertThat(found.weightColumn()).contains("w");
        assertThat(found.toText()).contains("weighted by \"w\"");
    }

    @Test
    void scalingAllWeightsChangesNothing() throws IOException {
        Validation expected = run(on(weighted(1)).weightColumn("w"));
        Validation scaled = run(on(weighted(1234.5)).weightColumn("w"));

        for (Check check : expected.checks()) {
            assertThat(scaled.check(check.kind()).findings()).isEqualTo(check.findings());
            check.figures()
                    .forEach((name, value) -> assertThat(
                                    scaled.check(check.kind()).figures().get(name))
                            .as(name)
                            .isCloseTo(value, within(1e-9)));
        }
    }

    @Test
    void anOversampledHoldoutIsSoundOnlyWithItsWeights() throws IOException {
        List<String> all = Files.readAllLines(KnownBook.table(folder, 5_000));
        List<String> sample = IntStream.range(1, all.size())
                .mapToObj(row -> all.get(row).matches(".*\\d,true,.*")
                        ? all.get(row) + ",1"
                        : row % 5 == 0 ? all.get(row) + ",5" : "")
                .filter(row -> !row.isEmpty())
                .toList();
        lender.metadata = lender.metadata.with("options", Json.object().with("weight_column", "w"));

        assertThat(run(on(sample)).check(Kind.CALIBRATION).status()).isEqualTo(Status.PASSED);
        assertThat(run(on(sample).unweighted(true)).check(Kind.CALIBRATION).status())
                .isEqualTo(Status.FAILED);
    }
}
