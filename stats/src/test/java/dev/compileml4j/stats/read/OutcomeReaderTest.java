package dev.compileml4j.stats.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OutcomeReaderTest {
    private final List<String> read = new ArrayList<>();

    @Test
    void tellsEachRowAndCountsTheUnknown() {
        Optional<Problem> note = readAll(false, "No", "YES", null, "no", "yes");

        assertThat(read).containsExactly("GOOD", "BAD", "UNKNOWN", "GOOD", "BAD");
        assertThat(note.orElseThrow().message()).contains("is empty in 1 of 5 rows");
    }

    @Test
    void warnsWhenNoRowIsBad() {
        assertThat(readAll(false, "0", "0").orElseThrow().code()).isEqualTo("NO_BAD_OUTCOME");
    }

    @Test
    void refusesAThirdValue() {
        assertThatThrownBy(() -> readAll(false, "0", "1", "2")).hasMessageContaining("\"2\" is a third outcome");
    }

    @Test
    void aStrayValueInTheFirstRowIsSetAside() {
        assertThat(readAll(true, "god", "good", "bad", "good", "bad")).isEmpty();
        assertThat(read).containsExactly("STRAY_OUTCOME", "GOOD", "BAD", "GOOD", "BAD");
    }

    @Test
    void aStrayValueCommonerThanAnOutcomeIsRefused() {
        assertThatThrownBy(() -> readAll(true, "0", "0", "0", "2", "2", "1"))
                .hasMessageContaining("holds \"2\" beside \"0\", \"1\", too often");
    }

    private Optional<Problem> readAll(boolean setAside, String... cells) {
        try (TableReader table =
                TableReader.open(TableSource.of(Table.builder().text("y", cells).build()))) {
            OutcomeReader reader = new OutcomeReader(table.header(), 0, Optional.empty());
            Records block = table.next();
            for (int row = 0; row < block.size(); row++) {
                try {
                    if (setAside) {
                        reader.refuseIfStray(block, row);
                    }
                } catch (BadRowException stray) {
                    read.add(stray.problem().code());
                    continue;
                }
                read.add(reader.read(block, row).name());
            }
            return reader.finish();
        }
    }
}
