package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutcomesTest {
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
        Outcomes outcomes = read(cells, stated);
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
        Outcomes outcomes = read("0 0", null);
        assertThat(outcomes.flags()).containsExactly(0, 0);
        assertThatThrownBy(outcomes::requireBothClasses).hasMessageContaining("only one class");
    }

    private static Outcomes read(String cells, String stated) {
        Outcomes outcomes = new Outcomes(record("").header(), 0, Optional.ofNullable(stated));
        for (String cell : cells.split(" ", -1)) {
            outcomes.add(record(cell), 0);
        }
        return outcomes;
    }

    private static Records record(String cell) {
        return Records.of("loans.csv", List.of("y"), List.of(cell));
    }
}
