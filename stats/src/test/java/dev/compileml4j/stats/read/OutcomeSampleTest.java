package dev.compileml4j.stats.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutcomeSampleTest {
    @ParameterizedTest
    @CsvSource({
        "0 1 1.0 NA 0e0,,1",
        "'0,0 1,0 1,00 NA 0',,1",
        "False TRUE true NA false,,true",
        "no Yes YES NA No,,yes",
        "Good Bad bad NA GOOD,,bad",
        "1 2 2.0 NA 1,2,2",
        "1 0 0 NA 1,0.0,0",
        "Paid Lost LOST NA paid,lost,lost"
    })
    void findsTheBadValue(String cells, String stated, String bad) {
        OutcomeSample outcomes = read(cells, stated);
        assertThat(outcomes.flags()).containsExactly(0, 1, 1, 0);
        assertThat(outcomes.badValue()).isEqualTo(bad);
    }

    @ParameterizedTest
    @CsvSource({
        "1 2,,Say which is the bad outcome",
        "-1 1,,Say which is the bad outcome",
        "yes 0,,Say which is the bad outcome",
        "'0 1,000',,Say which is the bad outcome",
        "Good Bad,Default,never the bad value",
        "Good Bad Bda,Bad,\"Bda\" is a third outcome"
    })
    void neverGuesses(String cells, String stated, String message) {
        assertThatThrownBy(() -> read(cells, stated).flags())
                .isInstanceOf(TableException.class)
                .hasMessageContaining(message);
    }

    @Test
    void oneClassIsRefusedOnlyOnRequest() {
        OutcomeSample outcomes = read("0 0", null);
        assertThat(outcomes.flags()).containsExactly(0, 0);
        assertThatThrownBy(outcomes::requireBothClasses).hasMessageContaining("only one class");
    }

    @Test
    void rowsWithoutAnOutcomeOrAWeightAreCountedAndLeftOut() {
        OutcomeSample sample = new OutcomeSample(header(), OptionalInt.of(0), Optional.empty(), OptionalInt.of(1));
        Stream.of(record("1", "2.5"), record("", "junk"), record("0", "0"), record("0", "4"), record("1", "0"))
                .forEach(row -> sample.offer(row, 0));

        assertThat(sample.flags()).containsExactly(1, 0);
        assertThat(sample.takeWeights()).containsExactly(2.5, 4);
        assertThat(sample.notes())
                .extracting(Problem::message)
                .containsExactly(
                        "Rows left out because they have no outcome: 1.",
                        "Rows left out because their weight is 0: 2.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "", "1e101", "1e-101"})
    void refusesWhatIsNoWeight(String weight) {
        OutcomeSample sample = new OutcomeSample(header(), OptionalInt.empty(), Optional.empty(), OptionalInt.of(1));

        assertThatThrownBy(() -> sample.admits(record("1", weight), 0))
                .isInstanceOf(BadRowException.class)
                .hasMessageContaining("is not a weight");
    }

    @Test
    void aThirdValueIsASlipOnlyWhileItIsTheRarest() {
        OutcomeSample sample = read("0 0 0 1 1", null);

        assertThatThrownBy(() -> sample.add(record("2", ""), 0)).isInstanceOf(BadRowException.class);
        sample.requireOnlySlips();
        assertThatThrownBy(() -> sample.add(record("3", ""), 0)).isInstanceOf(BadRowException.class);
        assertThatThrownBy(sample::requireOnlySlips)
                .hasMessageContainingAll("\"2\" is a third outcome", "2 such rows are too many");
        assertThat(sample.rows()).isEqualTo(5);
    }

    private static OutcomeSample read(String cells, String stated) {
        OutcomeSample sample =
                new OutcomeSample(header(), OptionalInt.of(0), Optional.ofNullable(stated), OptionalInt.empty());
        Stream.of(cells.split(" ", -1)).map(cell -> record(cell, "")).forEach(row -> sample.offer(row, 0));
        return sample;
    }

    private static Header header() {
        return Header.of("loans.csv", List.of("y", "w"));
    }

    private static Records record(String outcome, String weight) {
        return Records.of(header(), List.of(outcome, weight));
    }
}
