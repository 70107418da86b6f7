package dev.compileml4j.xlsx;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCComplianceFlags;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationshipTypes;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/** An open workbook: its sheets, and the texts, formats and settings that they share. */
final class Workbook implements Closeable {
    /** A sheet as the workbook lists it. */
    record Sheet(String name, String partId, boolean hidden) {}

    private record KnownString(int index, String text) {}

    private static final int KNOWN_STRINGS = 1 << 12;

    private final String table;
    private final WorkbookZip zip;
    private final XSSFReader parts;
    private final ReadOnlySharedStringsTable strings;
    private final @Nullable StylesTable styles;
    private final List<Sheet> sheets = new ArrayList<>();
    private final Map<Integer, NumberDisplay> displays = new HashMap<>();

    /** POI builds a small document for each text that it is asked for, and labels come again and again. */
    private final @Nullable KnownString[] known = new KnownString[KNOWN_STRINGS];

    private boolean countsFrom1904;
    private boolean asksToBeCalculated;

    private Workbook(String table, WorkbookZip zip) throws IOException, OpenXML4JException, SAXException {
        this.table = table;
        this.zip = zip;
        OPCPackage archive = OPCPackage.open(zip, OPCComplianceFlags.disableAll());
        if (archive.getRelationshipsByType(PackageRelationshipTypes.STRICT_CORE_DOCUMENT)
                        .size()
                > 0) {
            throw WorkbookCode.NOT_XLSX.refusal(
                    table,
                    "is a Strict Open XML Spreadsheet. Save it as an Excel Workbook (.xlsx), or the sheet as CSV");
        }
        parts = new XSSFReader(archive);
        readSheetsAndSettings();
        strings = new ReadOnlySharedStringsTable(archive, false);
        List<PackagePart> styleParts = archive.getPartsByContentType(XSSFRelation.STYLES.getContentType());
        styles = styleParts.isEmpty() ? null : new StylesTable(styleParts.get(0));
    }

    static Workbook open(String table, Path file) throws IOException {
        WorkbookZip zip = WorkbookZip.open(table, file);
        try {
            return new Workbook(table, zip);
        } catch (IOException | OpenXML4JException | SAXException | RuntimeException e) {
            zip.close();
            throw refusal(table, zip, e);
        }
    }

    private static TableException refusal(String table, WorkbookZip zip, Exception failure) {
        return failure instanceof TableException refusal
                ? refusal
                : zip.refusal().orElseGet(() -> WorkbookCode.damage(table, "a part of it is absent or cannot be read"));
    }

    private void readSheetsAndSettings() throws IOException, OpenXML4JException {
        try (PartXml xml = new PartXml(table, parts.getWorkbookData())) {
            while (xml.next()) {
                switch (xml.name()) {
                    case "workbookPr" -> countsFrom1904 |= xml.flag("date1904");
                    case "calcPr" -> asksToBeCalculated = xml.flag("fullCalcOnLoad");
                    case "sheet" -> addSheet(xml);
                    default -> {}
                }
            }
        }
    }

    private void addSheet(PartXml xml) {
        String partId = Objects.requireNonNullElse(xml.attribute("id"), "");
        // An old macro module is listed as a sheet that has no part.
        if (!partId.isEmpty()) {
            String state = Objects.requireNonNullElse(xml.attribute("state"), "visible");
            sheets.add(
                    new Sheet(Objects.requireNonNullElse(xml.attribute("name"), ""), partId, !state.equals("visible")));
        }
    }

    List<Sheet> sheets() {
        return sheets;
    }

    /** What messages call a sheet's table. */
    String nameOf(Sheet sheet) {
        return table + ", sheet " + Records.quote(sheet.name());
    }

    /** Starts a pass over a sheet. */
    StoredRows rows(Sheet sheet) {
        try {
            return new StoredRows(nameOf(sheet), new PartXml(nameOf(sheet), parts.getSheet(sheet.partId())), this);
        } catch (IOException | OpenXML4JException | RuntimeException e) {
            throw refusal(table, zip, e);
        }
    }

    String sharedString(String reference) {
        try {
            int index = Integer.parseInt(reference.strip());
            int slot = index & (KNOWN_STRINGS - 1);
            KnownString string = known[slot];
            if (string == null || string.index() != index) {
                string = new KnownString(index, strings.getItemAt(index).getString());
                known[slot] = string;
            }
            return string.text();
        } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            throw WorkbookCode.damage(table, "a cell points to a text that is not there");
        }
    }

    /** How the cells of a style show their numbers. */
    NumberDisplay display(int style) {
        if (styles == null || style < 0 || style >= styles.getNumCellStyles()) {
            return NumberDisplay.PLAIN;
        }
        NumberDisplay display = displays.get(style);
        if (display == null) {
            XSSFCellStyle own = styles.getStyleAt(style);
            display = NumberDisplay.of(own.getDataFormat(), Objects.requireNonNullElse(own.getDataFormatString(), ""));
            displays.put(style, display);
        }
        return display;
    }

    /** Whether day 0 is 1 January 1904, as in old workbooks from a Mac. */
    boolean countsFrom1904() {
        return countsFrom1904;
    }

    /** Whether its writer asked that every formula be calculated on opening, as one does that cannot calculate. */
    boolean asksToBeCalculated() {
        return asksToBeCalculated;
    }

    /** Closes only the archive: closing POI's package would try to save it. */
    @Override
    public void close() throws IOException {
        zip.close();
    }
}
