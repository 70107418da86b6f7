package dev.compileml4j.data.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableSource;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A last row that lacks most of what every record has. */
class NearlyEmptyRowsTest {
    private static final String HEADER = "id,age,income,term,debt,bad\n";
    private static final String RECORDS = IntStream.range(0, 30)
            .mapToObj(n -> (1000 + n) + "," + (20 + n) + "," + (900 + 37 * n) + ",36," + (5 + n) + "," + n % 2 + "\n")
            .collect(Collectors.joining());

    @TempDir
    Path folder;

    private TableSource table(String rows) {
        return new Tables(folder).of(HEADER + rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {",,,,,\nCount,30,,,,\nMax,49,,,,\nBad rate,0.33,,,,", "Median,,1436,,,"})
    void isLeftOutIfItHasACaption(String footer) {
        TableSource source = table(RECORDS + footer);
        assertThat(Tables.texts(source, "id")).hasSize(30);
        assertThat(Tables.notes(source)).last().asString().contains("below the records");
    }

    @ParameterizedTest
    @ValueSource(strings = {",,,,,0.43", ",34.5,1436.5,,,", ",,,,0,\n,,,,0,", "Gini,0.4,,,,"})
    void isOtherwiseInDoubt(String footer) {
        assertThatThrownBy(() -> Tables.texts(table(RECORDS + footer), "id"))
                .hasMessageContaining("line 32: the row may be a record");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1030,,,,,", "1030,,,,,1", ",31,950,,,1", "NA,NA,NA,NA,NA,1"})
    void aRecordMayHaveGaps(String record) {
        assertThat(Tables.texts(table(RECORDS + record), "id")).hasSize(31);
    }

    @Test
    void isARecordIfAnEarlierOneIsAsEmpty() {
        assertThat(Tables.texts(table(",,,,,1\n" + RECORDS + ",,,,,1"), "id")).hasSize(32);
    }
}
