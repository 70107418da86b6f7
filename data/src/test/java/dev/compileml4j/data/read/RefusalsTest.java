package dev.compileml4j.data.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A damaged, foreign or oversized file gets its own cause. */
class RefusalsTest {
    private Tables tables;

    @BeforeEach
    void folder(@TempDir Path folder) {
        tables = new Tables(folder);
    }

    static List<Arguments> refusals() {
        String rows = "a,b\n" + "1,2\n".repeat(20_000);
        return List.of(
                arguments("is empty", ""),
                arguments("is empty", "\n \n,,\n"),
                arguments("line 1: duplicate column name \"a\", in columns 1 and 3", "a,b, a\n1,2,3\n"),
                arguments("line 3: ragged row: it has 3 cells where the table has 2", "a,b\n1,2\n1,2,3\n1,2\n"),
                arguments("line 3: ragged row: it has 3 cells", "a,b\n1,2\n1,5,\n1,2\n"),
                arguments("line 2: ragged row: it has 3 cells", "a,b\n1,5,2\n2,5,3\n"),
                arguments("line 2: ragged row: it has 3 cells", "a,b\nr1,x,2\nr2,y,3\n"),
                arguments("line 20002: ragged row: it has 1 cell", rows + "1"),
                arguments("line 3: column \"a\"", "b,a\n1,25\n1,2\0\0\0\0"),
                arguments("withDelimiter(';')", "a\n1,5\n2,5\n"),
                arguments("line 3: column 3 has a value but no name", "a,b,\n1,2,\n1,5,2\n1,2,\n"),
                arguments("line 1: unclosed quote", "\"a,b\n1,2\n"),
                arguments("line 20002: unclosed quote", rows + "1,\"2\n3,4\n"),
                arguments("line 2: text follows a cell's closing quote", "a,b\n1,\"x\n2,\"y\"\n"),
                arguments("line 2: ragged row: it has 3 cells", "id,a\n1,52,7\n2,61,8\n3,40,9\n"),
                arguments(
                        "line 2: the quote that opens cell 2 swallows the next 2 lines", "a,b\n1,\"\n2,x\n3,\"\n4,y\n"),
                arguments("line 2: the quote that opens cell 1 swallows the next line", "b\ta\n\"\t1\n\"\t2\nx\t3\n"),
                arguments("line 2: the quote that opens cell 2", "a,b,c\n1,\"big,x\n2,pipe 5\",y\n3,z,z\n"),
                arguments("line 3: the quote that opens cell 2", "a;b;c\r0;x;x\r1;\";x\r2;y;y\r3;z;\"\r4;x;x\r"),
                arguments("line 20002: the quote that opens cell 2", rows + "1,\"\n\n2,\"\n"),
                arguments("the text is not valid UTF-8", rows + "1,caf\u00e9\n"),
                arguments("Excel workbook", "PK\u0003\u0004\u0014\0"),
                arguments("not a text table but JSON", "{\n  \"artifact_type\": 1\n}\n"),
                arguments("add the dependency dev.compileml4j:compileml4j-parquet", "PAR1\u0015\u0004"),
                arguments("line 2: the row is longer than the limit", "a,b\n1," + "x".repeat(2_000_001)),
                arguments("line 2: the row is longer than the limit", "a,b\n" + ("x".repeat(999) + ",").repeat(3000)),
                arguments("line 2: the row is longer than the limit", "a,b\n1,\"" + "1,2\n".repeat(1_000_000)),
                arguments("line 1: the row is longer than the limit", "x".repeat(9_000_000)),
                arguments("line 1: the row has more than the limit of 16,384 columns", names(16_385, ",")),
                arguments("line 1: the row has more than the limit of 16,384 columns", names(16_385, ";")));
    }

    private static String names(int count, String delimiter) {
        return IntStream.range(0, count).mapToObj(i -> "c" + i).collect(Collectors.joining(delimiter, "", "\n"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusals")
    void namesTheCause(String cause, String bytes) {
        assertThatThrownBy(() -> Tables.numbers(tables.of(bytes.getBytes(ISO_8859_1)), "a"))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("loans.csv", cause);
    }

    @Test
    void aFirstColumnMayBeNamedAsParquetBegins() {
        assertThat(Tables.numbers(tables.of("PAR1\ta\n1\t2\n"), "a")).containsExactly(2.0);
    }

    @Test
    void anAddressOfSeveralLinesSwallowsNothing() {
        TableSource source = tables.of("home,a\n\"12 High St,\nLondon\",1\n\"Flat 2, 3 Mill Rd\nBath\",2\n");
        assertThat(Tables.numbers(source, "a")).containsExactly(1.0, 2.0);
    }

    @Test
    void theLimitsThemselvesAreAllowed() {
        String longest = "x".repeat(2_000_000);
        assertThat(Tables.texts(tables.of("a,b\n," + longest + "\n"), "b").equals(List.of(longest)))
                .isTrue();
        assertThat(Tables.texts(
                        tables.of(names(16_384, ",") + names(16_384, ",").replace('c', 'v')), "c16383"))
                .containsExactly("v16383");
    }

    @Test
    void aFolderOrNothingIsNoTable() {
        assertThatThrownBy(() -> TableReader.open(TableSource.of(tables.folder())))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> TableReader.open(TableSource.of(tables.folder().resolve("absent.csv"))))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("absent.csv: no such file");
    }

    @Test
    void gzipIsReadToItsLastMemberAndRefusedIfCutAnywhere() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (String member : List.of("a,b\n", "1,2\n".repeat(100_000))) {
            try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
                gzip.write(member.getBytes(ISO_8859_1));
            }
        }
        byte[] whole = packed.toByteArray();
        assertThat(Tables.numbers(tables.of(whole), "a")).hasSize(100_000);
        for (int length : new int[] {3, 12, whole.length / 2, whole.length - 9, whole.length - 1}) {
            assertThatThrownBy(() -> Tables.numbers(tables.of(Arrays.copyOf(whole, length)), "a"))
                    .isInstanceOf(TableException.class)
                    .hasMessageContaining("cut short");
        }
    }
}
