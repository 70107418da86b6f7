package dev.compileml4j.runtime;

import static dev.compileml4j.runtime.Documents.setting;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.testkit.TestJson;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Encoding 2, as a Java caller meets it. The features are job, rate, rate's special flag, and owner. */
class InputContractTest {
    private static final String CONTRACT = """
            [{"compileml4j_encoding": 2, "column": "job", "feature": "x0", "type": "text_category",
              "categories": ["Bäcker", null, "7", "1.10", "90071992547409921"], "unseen": "other",
              "training": {"missing": 0.0, "other": 0.1}},
             {"compileml4j_encoding": 2, "column": "rate", "feature": "x1", "type": "number",
              "special_values": [{"value": -9.0, "flag": "x2"}], "unit": "%", "range": [1.0, 30.0],
              "training": {"missing": 0.25}},
             {"compileml4j_encoding": 2, "column": "owner", "feature": "x3", "type": "boolean",
              "categories": ["false", "true"], "unseen": "refused", "training": {"missing": 0.0, "other": 0.0}}]""";

    private final Artifact artifact = Documents.edited(setting("features", "meta", CONTRACT));
    private final Decider decider = Decider.of(artifact);

    private static Row row(Object job, Object rate, Object owner) {
        Map<String, Object> values = new HashMap<>();
        values.put("job", job);
        values.put("rate", rate);
        values.put("owner", owner);
        values.put("applied", LocalDate.EPOCH);
        return Row.of(values);
    }

    @Test
    void theContractCanBeRead() {
        assertThat(artifact.inputs())
                .extracting(InputColumn::name, InputColumn::type, InputColumn::featureNames)
                .containsExactly(
                        tuple("job", InputColumn.Type.CATEGORY, List.of("x0")),
                        tuple("rate", InputColumn.Type.NUMBER, List.of("x1", "x2")),
                        tuple("owner", InputColumn.Type.BOOLEAN, List.of("x3")));
        InputColumn rate = artifact.inputs().get(1);
        assertThat(rate.unit()).contains("%");
        assertThat(rate.range()).contains(new InputColumn.Range(1, 30));
        assertThat(rate.specialValues()).containsExactly(-9.0);
        assertThat(artifact.inputs().get(0).labels()).containsExactly("Bäcker", "7", "1.10", "90071992547409921");
    }

    @Test
    void theContractIsWrittenAsItWasRead() {
        String written = Artifacts.seal(Artifacts.content(artifact)).toJson();
        assertThat(TestJson.parse(written).at("/features/meta")).isEqualTo(TestJson.parse(CONTRACT));
    }

    @Test
    void everySpellingOfARecordGivesItsFeatures() {
        List<Row> rows = List.of(
                row("Bäcker", 22.2, true),
                row("\tBÄCKER\u00a0", 22.2f, "Y"),
                row("ba\u0308cker", new BigDecimal("22.20"), 1),
                row(CharBuffer.wrap("bäcker"), " 2.22E1", 1.0),
                row("bäcker", "22.2", 't'),
                row("bäcker", "22.200\u00a0%", "yes"),
                Row.builder()
                        .category("job", "Bäcker")
                        .number("rate", 22.2f)
                        .bool("owner", true)
                        .build(),
                Row.fromJson("{\"job\": \"Bäcker\", \"rate\": 22.2, \"owner\": true, \"x2\": 1, \"tags\": [1]}"));
        assertThat(rows).allSatisfy(row -> assertThat(decider.encode(row)).containsExactly(0, 22.2, 0, 1));
    }

    @Test
    void aNumberMayCarryItsOwnUnitAndNoOther() {
        Decider money = Decider.of(Documents.edited(setting("features", "meta", CONTRACT.replace("%", "EUR"))));
        assertThat(List.of("-12.5 EUR", "eur -12.5", "-EUR12.5", "-12.5"))
                .map(amount -> money.encode(row(7, amount, 0))[1])
                .containsOnly(-12.5);
        assertThat(List.of("12 USD", "12%", "EUR", "EUR 12 EUR", "-EUR-12", "1.200 EUR", "1,200 EUR", "NA EUR"))
                .allSatisfy(amount -> assertThat(money.faults(row(7, amount, 0)))
                        .singleElement()
                        .satisfies(fault -> assertThat(fault.message()).endsWith("counted in EUR")));
    }

    @Test
    void aNumberIsTheLabelOfItsDigits() {
        assertThat(List.of(7, 7.0, "7.00", new BigDecimal("1.10"), 90071992547409921L, 90071992547409922L, "1.1", "07"))
                .map(job -> decider.encode(row(job, 5, false))[0])
                .containsExactly(2.0, 2.0, 2.0, 3.0, 4.0, 1.0, 1.0, 1.0);
        // A double cannot say whether it was 1.1 or 1.10.
        assertThat(decider.faults(row(1.1, 5, false)))
                .extracting(Fault::code)
                .containsExactly(Fault.Code.NUMBER_FOR_LABEL);
    }

    @Test
    void aDecisionSaysWhatWasUnusual() {
        Decision decision = decider.decide(row("Pilot", 31, "N/A"));
        assertThat(decision.score().unusual())
                .isEqualTo(new Unusual(List.of("owner"), List.of("job"), List.of("rate")));
        assertThat(decision.contributions())
                .isEqualTo(decider.decide(new double[] {1, 31, 0, NaN}).contributions());
        assertThat(decision.toJson())
                .contains(
                        "\"missing_inputs\":[\"owner\"]",
                        "\"unseen_categories\":[\"job\"]",
                        "\"out_of_range\":[\"rate\"]");
        assertThat(List.of(1, 30, -9))
                .map(rate -> decider.score(row(7, rate, 0)).unusual())
                .containsOnly(Unusual.NONE);
    }

    @Test
    void everyFaultOfARecordIsGivenByField() {
        Row row = Row.fromJson("{\"rate\": \"$19\", \"owner\": 2}");
        assertThat(decider.faults(row))
                .extracting(Fault::field, Fault::code)
                .containsExactly(
                        tuple("job", Fault.Code.ABSENT),
                        tuple("rate", Fault.Code.NOT_A_NUMBER),
                        tuple("owner", Fault.Code.NOT_A_BOOLEAN));
        assertThatThrownBy(() -> decider.decide(row))
                .isInstanceOfSatisfying(
                        RowException.class, e -> assertThat(e.faults()).isEqualTo(decider.faults(row)));
        assertThat(decider.faults(row(List.of(), true, false)))
                .extracting(Fault::code)
                .containsExactly(Fault.Code.UNSUPPORTED_TYPE, Fault.Code.NOT_A_NUMBER);
        assertThat(List.of("60d", "0x1p3", "1e999", "1,5", new BigDecimal("1e999999999")))
                .allSatisfy(rate -> assertThat(decider.faults(row(7, rate, 0))).hasSize(1));
        assertThat(List.of("[]", "{\"a\": 1, \"a\": 2}", "{"))
                .allSatisfy(json -> assertThatThrownBy(() -> Row.fromJson(json)).isInstanceOf(RowException.class));
    }

    @ParameterizedTest
    @CsvSource({"5 2 0 1, x0", "0.5 2 0 1, x0", "0 -9 0 1, x1", "0 2 1 1, x1", "0 2 NaN 1, x2", "0 2 0 2, x3"})
    void featuresThatNoRecordGivesAreRefusedAloneAndInABatch(String values, String feature) {
        double[] row = Arrays.stream(values.split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThatThrownBy(() -> decider.score(row))
                .isInstanceOfSatisfying(
                        RowException.class,
                        e -> assertThat(e.faults())
                                .extracting(Fault::field, Fault::code)
                                .containsExactly(tuple(feature, Fault.Code.BAD_FEATURE)));
        double[][] columns =
                Arrays.stream(row).mapToObj(value -> new double[] {0, value}).toArray(double[][]::new);
        assertThatThrownBy(() -> decider.newBatch(2).decide(columns, 0, 2))
                .isInstanceOf(RowException.class)
                .hasMessageStartingWith("row 1: \"" + feature);
    }

    @Test
    void storedLabelsThatTheRuleWouldMergeStayApart() {
        Decider stored = Decider.of(Documents.edited(setting("features", "meta", """
                [{"compileml4j_encoding": 1, "column": "x0", "feature": "x0", "type": "text_category",
                  "categories": ["KÖLN", "Köln", "1", "1.0", "NA"]}]""")));
        assertThat(List.of("kÖln", "köln", "1", "1.0", "na", "null"))
                .map(label -> stored.encode(Row.of(Map.of("x0", label, "x1", 0, "x2", 0, "x3", 0)))[0])
                .containsExactly(0.0, 1.0, 2.0, 3.0, 4.0, NaN);
    }

    @Test
    void everyCauseOfAFaultHasAPublicCode() {
        assertThat(Stream.of(Fault.Code.values()).map(Enum::name))
                .containsAll(Stream.of(Reading.Code.values()).map(Enum::name).toList());
    }
}
