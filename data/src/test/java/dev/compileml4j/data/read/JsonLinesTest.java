package dev.compileml4j.data.read;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonLinesTest {
    private Tables tables;

    @BeforeEach
    void start(@TempDir Path folder) {
        tables = new Tables(folder);
    }

    private static List<String> names(TableSource source) {
        return Tables.each(source, (block, row) -> block.header().names()).get(0);
    }

    @Test
    void randomLinesEqualTheirCsv() throws IOException {
        Random random = new Random(18);
        ObjectMapper mapper = new ObjectMapper();
        List<String> labels = List.of("own", "a, \"b\"", "two\nlines", "Köln", "007", "NA", "😀");
        for (int trial = 0; trial < 30; trial++) {
            StringBuilder csv = new StringBuilder("id,x,label,flag\n");
            StringBuilder json = new StringBuilder(random.nextBoolean() ? "\ufeff" : "");
            for (int row = 0, rows = trial == 0 ? 12_000 : 1 + random.nextInt(50); row < rows; row++) {
                long id = random.nextLong();
                Double x = row > 0 && random.nextInt(5) == 0
                        ? null
                        : random.nextGaussian() * Math.pow(10, random.nextInt(30) - 15);
                String label = labels.get(random.nextInt(labels.size()));
                boolean flag = random.nextBoolean();
                csv.append(id + "," + (x == null ? "" : new BigDecimal(x)) + ",\"" + label.replace("\"", "\"\"") + "\","
                        + flag + "\n");
                List<String> keys = new ArrayList<>(List.of("id", "x", "label", "flag"));
                Collections.shuffle(keys, random);
                Map<String, Object> record = new LinkedHashMap<>();
                keys.forEach(key -> record.put(key, null));
                record.putAll(Map.of("id", id, "label", label, "flag", flag));
                record.put("x", x);
                if (x == null && random.nextBoolean()) {
                    record.remove("x");
                }
                json.append(random.nextInt(9) == 0 ? " \n" : "").append(mapper.writeValueAsString(record));
                json.append(random.nextBoolean() ? "\r\n" : "\n");
            }
            List<List<Object>> expected = cells(tables.of(csv.toString()));
            byte[] bytes = json.toString().stripTrailing().getBytes(UTF_8);
            assertThat(cells(tables.of(random.nextBoolean() ? gzip(bytes) : bytes)))
                    .isEqualTo(expected);
        }
    }

    private static List<List<Object>> cells(TableSource source) {
        return List.of(
                List.copyOf(Tables.texts(source, "id")),
                List.copyOf(Tables.numbers(source, "x")),
                List.copyOf(Tables.texts(source, "label")),
                List.copyOf(Tables.texts(source, "flag")));
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    @Test
    void aWholeNumberKeepsItsDigitsAndAFractionHasNoSpelling() {
        TableSource source = tables.of("{\"a\":123456789012345678901234567890}\n{\"a\":1.10}\n{\"a\":\"1.10\"}");
        assertThat(Tables.texts(source, "a")).containsExactly("123456789012345678901234567890", "1.1", "1.10");
        assertThat(Tables.each(source, (block, row) -> block.isTypedNumber(row, 0)))
                .containsExactly(false, true, false);
    }

    @Test
    void nanIsMissingAndOnlyInfinityIsInfinite() {
        assertThat(Tables.numbers(tables.of("{\"a\":NaN}\n{\"a\":\"NaN\"}\n{\"a\":-Infinity}\n{}"), "a"))
                .containsExactly(Double.NaN, Double.NaN, Double.NEGATIVE_INFINITY, Double.NaN);
        assertThatThrownBy(() -> Tables.numbers(tables.of("{\"a\":1e999}"), "a"))
                .hasMessageContaining("too large");
    }

    @Test
    void absentKeysAreCountedAndKeepTheirWritersOrder() {
        TableSource source = tables.of("{\"d\":1}\n{\"b\":1,\"c\":1,\"d\":1}\n{\"a\":1,\"d\":1}\n{\"d\":1,\"e\":1}");
        assertThat(names(source)).containsExactly("a", "b", "c", "d", "e");
        assertThat(Tables.notes(source))
                .singleElement()
                .asString()
                .contains("\"b\" on 3 lines, from line 1")
                .doesNotContain("\"d\"");
    }

    @Test
    void aKeyInAnotherSpellingIsNoGap() {
        TableSource source = tables.of("{\"id\":1,\"net_pay\":5}\n{\"id\":2,\"netPay\":6}");
        assertThatThrownBy(() -> Tables.numbers(source, "net_pay"))
                .hasMessageContainingAll("line 2", "spells \"netPay\"");
    }

    @Test
    void aLateKeyIsAColumnOfAFileAndABadRowOfAPipe() {
        String text = "{\"a\":1}\n".repeat(10_000) + "{\"a\":2,\"late\":3}\n";
        TableSource source = tables.of(text);
        assertThat(Tables.numbers(source, "late")).hasSize(10_001).endsWith(3.0);
        try (TableReader pipe = TableReader.open(source, new ByteArrayInputStream(text.getBytes(UTF_8)))) {
            assertThat(pipe.next().size()).isEqualTo(10_000);
            Records last = pipe.next();
            assertThatThrownBy(() -> last.number(0, 0))
                    .hasMessageContainingAll("line 10001", "\"late\" is not in the first 10000");
        }
    }

    @Test
    void aNestedValueIsAFaultOnlyWhereItIsUsed() {
        TableSource source = tables.of("{\"a\":1,\"tags\":[1, {\"b\":2}] }");
        assertThat(Tables.numbers(source, "a")).containsExactly(1.0);
        assertThat(Tables.texts(source, "tags")).containsExactly("[1, {\"b\":2}]");
        assertThatThrownBy(() -> Tables.numbers(source, "tags")).hasMessageContainingAll("line 1", "is nested");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1,"a":2}      | "a" is given twice
            {"a":12            | cut short
            {"a":1,"cut        | cut short
            {"a":{"b":1}       | cut short
            {"a":1}{"a":2}     | more text follows
            {"a":1},           | more text follows
            {"a":01}           | not valid JSON
            {a:1}              | not valid JSON
            [1]                | not a JSON object
            null               | not a JSON object
            """)
    void aBadLineIsABadRowAndNoMore(String line, String cause) {
        TableSource source = tables.of("{\"a\":1}\n\n" + line + "\n{\"a\":3}\n");
        assertThatThrownBy(() -> Tables.numbers(source, "a")).hasMessageContainingAll("line 3", cause);
        assertThat(Tables.each(source, (block, row) -> block.isWhole(row) + " " + block.texts(row)))
                .containsExactly("true [1]", "false [" + line + "]", "true [3]");
    }

    @Test
    void jsonOfAnotherLayoutIsRefused() {
        Map.of(
                        "[" + "{\"a\":1},".repeat(300_000) + "{}]",
                        "JSON array",
                        "[\n  {\n    \"a\": 1\n  }\n]",
                        "JSON array",
                        "{\"a\": 1,\n \"b\": 2}",
                        "goes on past its first line",
                        "{\"a\":\"" + "x".repeat(2_000_000) + "\"}",
                        "line 1: the line is longer than the limit",
                        "{\"a\":",
                        "cut short",
                        "{}",
                        "is empty")
                .forEach((text, cause) -> assertThatThrownBy(
                                () -> TableReader.open(tables.of(text)).close())
                        .isInstanceOf(TableException.class)
                        .hasMessageContaining(cause));
    }

    @Test
    void theNameTellsWhereTheFirstBytesCannot() throws IOException {
        Path file = Files.write(tables.folder().resolve("a.ndjson"), "{\"a\":1.5}\r\n".getBytes(UTF_16));
        assertThatThrownBy(() -> Tables.numbers(TableSource.of(file), "a")).hasMessageContaining("UTF-16");
        assertThat(Tables.numbers(TableSource.of(file).withEncoding(UTF_16), "a"))
                .containsExactly(1.5);
    }

    @Test
    void aHeaderMayStartWithABracket() {
        assertThat(names(tables.of("[id],{x}\n1,2\n"))).containsExactly("[id]", "{x}");
        assertThat(names(tables.of("{x},[id]\n1,2\n"))).containsExactly("{x}", "[id]");
    }
}
