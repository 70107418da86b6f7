package dev.compileml4j.xlsx;

import static dev.compileml4j.xlsx.RawWorkbook.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookRefusalsTest {
    private static final String SHEET = "xl/worksheets/sheet1.xml";
    private static final Path WHOLE = Repository.fixture("tables/libreoffice.xlsx");

    /** Where a zip archive's list of parts holds a part's checksum, size and name. */
    private static final int CHECKSUM_AT = 16;

    private static final int SIZE_AT = 24;
    private static final int NAME_AT = 46;

    @TempDir
    Path folder;

    private static RawWorkbook book() {
        RawWorkbook book = new RawWorkbook();
        return book.sheet("S", row("id", "income") + row(book.shared("<t>A</t>"), 10) + row("B", 25));
    }

    private TableSource file(byte[] bytes) throws IOException {
        return TableSource.of(Files.write(folder.resolve("book.xlsx"), bytes));
    }

    private static void assertRefused(TableSource source, String... causes) {
        assertThatThrownBy(() -> ReadTable.of(source))
                .isInstanceOf(TableException.class)
                .hasMessageContaining("book.xlsx")
                .hasMessageContainingAll(causes);
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(WHOLE);
        for (int length : new int[] {4, 30, whole.length / 2, whole.length - 30, whole.length - 5}) {
            assertRefused(file(Arrays.copyOf(whole, length)), "cut short");
        }
    }

    @Test
    void aChangedByteIsRefusedOrChangesNothing() throws IOException {
        TableSource sound = book().save(folder);
        byte[] whole = Files.readAllBytes(sound.path());
        ReadTable expected = ReadTable.of(sound);
        Random random = new Random(3);
        int refused = 0;
        for (int trial = 0; trial < 300; trial++) {
            byte[] changed = whole.clone();
            changed[4 + random.nextInt(whole.length - 4)] ^= (byte) (1 + random.nextInt(255));
            try {
                assertThat(ReadTable.of(file(changed)).rows()).isEqualTo(expected.rows());
            } catch (TableException refusal) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({"xl/workbook.bin, (.xlsb)", "content.xml, (.ods)", "loans.csv, zip archive"})
    void anotherArchiveIsNamed(String part, String cause) {
        assertRefused(RawWorkbook.zip(folder, Map.of(part, "a,b")), cause);
    }

    @Test
    void anOldWorkbookIsNamed() throws IOException {
        try (HSSFWorkbook old = new HSSFWorkbook()) {
            old.write(folder.resolve("book.xlsx").toFile());
        }
        assertRefused(TableSource.of(folder.resolve("book.xlsx")), "Excel 97 (.xls)");
    }

    @Test
    void aPasswordIsNamed() throws IOException, GeneralSecurityException {
        Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
        encryptor.confirmPassword("secret");
        try (POIFSFileSystem container = new POIFSFileSystem();
                OutputStream file = Files.newOutputStream(folder.resolve("book.xlsx"))) {
            try (OutputStream plain = encryptor.getDataStream(container)) {
                Files.copy(WHOLE, plain);
            }
            container.writeFilesystem(file);
        }
        assertRefused(TableSource.of(folder.resolve("book.xlsx")), "password");
    }

    private TableSource stating(String part, int field, int value) throws IOException {
        byte[] bytes = Files.readAllBytes(book().save(folder).path());
        int entry = new String(bytes, ISO_8859_1).lastIndexOf(part) - NAME_AT;
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + field, value);
        return file(bytes);
    }

    @Test
    void theStatedSizesAreHeldToTheLimitsAndThePartsToThem() throws IOException {
        assertRefused(stating(SHEET, SIZE_AT, Integer.MAX_VALUE), "unpacks to 2148 MB, and the limit is 2000 MB");
        assertRefused(stating("xl/sharedStrings.xml", SIZE_AT, 65_000_000), "the limit is 64 MB");
        assertRefused(stating("xl/styles.xml", SIZE_AT, 17_000_000), "the limit is 16 MB");
        assertRefused(stating(SHEET, SIZE_AT, 100), "unpacks past its stated size of 100 bytes");
        assertRefused(stating("[Content_Types].xml", SIZE_AT, 100), "unpacks past its stated size");
        assertRefused(stating(SHEET, CHECKSUM_AT, 1), "fails its checksum");
    }

    @Test
    void aPartThatPacksTooWellOrHasAVastCellIsRefused() {
        assertRefused(new RawWorkbook().sheet("S", " ".repeat(17_000_000)).save(folder), "200 times its packed size");
        assertRefused(new RawWorkbook().sheet("S", row("x".repeat(1_200_000))).save(folder), "limit of 1 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {SHEET, "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml", "[Content_Types].xml"})
    void noEntityIsFollowed(String part) throws IOException {
        Path own = Files.writeString(folder.resolve("own.txt"), "B");
        String declaration = "<!DOCTYPE a [<!ENTITY e SYSTEM \"" + own.toUri() + "\">]>";
        Map<String, String> parts = book().parts();
        String xml = parts.get(part).replace("<t>A</t>", "<t>&e;</t>").replace("<t>B</t>", "<t>&e;</t>");
        parts.put(part, declaration + xml);
        assertRefused(RawWorkbook.zip(folder, parts), "declares XML entities");
        parts.put(part, "<!--" + " ".repeat(2000) + "-->" + declaration + xml);
        assertRefused(RawWorkbook.zip(folder, parts), "damaged");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <row r="2"/><row r="1"/>                      | row 1 is out of order
            <row r="2000000"/>                            | past the last row
            <row><c r="B1"/><c r="A1"/></row>             | a cell of row 1 is out of order
            <row><c r="ZZZZZZZZZ1"/></row>                | past the last column
            <row><c t="s"><v>5</v></c></row>              | a text that is not there
            <row><c><v>1</c></row>                        | its XML cannot be read
            """)
    void aSheetThatBreaksTheRulesIsRefused(String rows, String cause) {
        assertRefused(new RawWorkbook().sheet("S", rows).save(folder), cause);
    }
}
