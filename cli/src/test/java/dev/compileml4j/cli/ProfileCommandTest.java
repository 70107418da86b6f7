package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.testkit.TestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileCommandTest {
    @TempDir
    Path folder;

    private Path csv;

    /** Of 100 owners 10 are bad, and of 100 others 40. The name of the column is a formula to a spreadsheet. */
    @BeforeEach
    void writeTable() throws IOException {
        List<String> lines = new ArrayList<>(List.of("=home,note,status"));
        for (int row = 0; row < 100; row++) {
            lines.add("own,x," + (row < 10 ? "lost" : "paid"));
            lines.add("rent,x," + (row < 40 ? "lost" : "paid"));
        }
        csv = Files.write(folder.resolve("book.csv"), lines);
    }

    private String profile(String format) {
        return Run.succeeding(
                        "profile",
                        "--csv",
                        csv,
                        "--y-col",
                        "status",
                        "--bad-value",
                        "lost",
                        "--ignore",
                        "note",
                        "--format",
                        format)
                .out();
    }

    /** The weights of evidence are ln(0.6 / 0.2) and ln(0.4 / 0.8), and the information value is 0.4 ln 6. */
    @Test
    void eachFormatHasTheSameFigures() {
        assertThat(profile("text"))
                .contains(
                        "200 rows, 25.00% bad (status is lost).",
                        "=home: IV 0.717", "  \"own\"    100  50.0%    10.00%   1.099  0.439");
        assertThat(profile("csv").lines())
                .containsExactly(
                        "column,column_iv,type,unit,missing_rows,special_values,distinct,least,greatest,trend,bin,kind,above,up_to,"
                                + "labels,rare_labels,code,rows,share,outcome_rows,bad_rate,woe,iv,left_out",
                        "'=home,0.716704,category,,0,,2,,,,\"\"\"own\"\"\",labels,,,\"[\"\"own\"\"]\",0,,100,0.5,100,0.1,1.098612,0.439445,",
                        "'=home,0.716704,category,,0,,2,,,,\"\"\"rent\"\"\",labels,,,\"[\"\"rent\"\"]\",0,,100,0.5,100,0.4,-0.693147,0.277259,",
                        "note" + ",".repeat(23) + "ignored");
        JsonNode json = TestJson.parse(profile("json"));
        assertThat(json.at("/columns/0/iv").asDouble()).isEqualTo(0.716704);
        assertThat(json.at("/columns/0/bins/1/woe").asDouble()).isEqualTo(-0.693147);
        assertThat(json.at("/left_out/0/cause").asText()).isEqualTo("ignored");
    }

    @Test
    void withoutAnOutcomeItIsWrongUsage() {
        assertThat(Run.failing(2, "profile", "--csv", csv)).contains("--y-col").doesNotContain("--model");
    }

    @Test
    void theHelpGroupsTheCommandsByWhoUsesThem() {
        assertThat(Run.succeeding("--help").out())
                .containsSubsequence(
                        "For modellers:",
                        "  profile ",
                        "  compile ",
                        "For engineers:",
                        "  score ",
                        "For validators",
                        "  audit ");
    }
}
