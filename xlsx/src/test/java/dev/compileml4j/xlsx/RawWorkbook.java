package dev.compileml4j.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.TableSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the least that a workbook needs, from XML that a test spells out. */
final class RawWorkbook {
    private static final String MAIN = " xmlns=\"http://schemas.openxmlformats.org/spreadsheetml/2006/main\"";
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder relations = new StringBuilder();
    private final StringBuilder types = new StringBuilder();
    private final StringBuilder formats = new StringBuilder();
    private final StringBuilder styles = new StringBuilder("<xf numFmtId=\"0\"/>");
    private final List<String> strings = new ArrayList<>();
    private String settings = "";
    private int styleCount = 1;

    static String text(String text) {
        return "<c t=\"inlineStr\"><is><t>" + escaped(text) + "</t></is></c>";
    }

    static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }

    static String number(Object digits) {
        return "<c><v>" + digits + "</v></c>";
    }

    /** A cell is XML if it starts as that, null if it is empty, and otherwise a number or text. */
    static String row(Object... cells) {
        StringBuilder row = new StringBuilder("<row>");
        for (Object cell : cells) {
            if (cell instanceof String text) {
                row.append(text.startsWith("<") ? text : text(text));
            } else {
                row.append(cell == null ? "<c/>" : number(cell));
            }
        }
        return row + "</row>";
    }

    /** A number in a format, which is a code or the number of a built-in one. */
    String styled(Object digits, Object format) {
        int id = format instanceof Integer builtIn ? builtIn : 163 + styleCount;
        if (format instanceof String code) {
            formats.append("<numFmt numFmtId=\"" + id + "\" formatCode=\"" + escaped(code) + "\"/>");
        }
        styles.append("<xf numFmtId=\"" + id + "\"/>");
        return "<c s=\"" + styleCount++ + "\"><v>" + digits + "</v></c>";
    }

    String shared(String runs) {
        strings.add("<si>" + runs + "</si>");
        return "<c t=\"s\"><v>" + (strings.size() - 1) + "</v></c>";
    }

    RawWorkbook settings(String xml) {
        settings = xml;
        return this;
    }

    RawWorkbook sheet(String name, String rows) {
        return sheet(name, "visible", rows, "");
    }

    RawWorkbook sheet(String name, String state, String rows, String below) {
        int id = parts.size() + 1;
        sheets.append(
                "<sheet name=\"" + name + "\" sheetId=\"" + id + "\" state=\"" + state + "\" r:id=\"r" + id + "\"/>");
        String xml = "<worksheet" + MAIN + "><dimension ref=\"A1\"/><sheetData>" + rows + "</sheetData>" + below
                + "</worksheet>";
        add("r" + id, "worksheet", "worksheets/sheet" + id + ".xml", xml);
        return this;
    }

    private void add(String id, String kind, String path, String xml) {
        relations.append(
                "<Relationship Id=\"" + id + "\" Type=\"" + RELATIONS + "/" + kind + "\" Target=\"" + path + "\"/>");
        types.append(type(path, kind));
        parts.put("xl/" + path, xml);
    }

    private static String type(String path, String kind) {
        return "<Override PartName=\"/xl/" + path
                + "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." + kind + "+xml\"/>";
    }

    /** Ends the workbook. A test may still change its parts. */
    Map<String, String> parts() {
        add("s", "sharedStrings", "sharedStrings.xml", "<sst" + MAIN + ">" + String.join("", strings) + "</sst>");
        add(
                "t",
                "styles",
                "styles.xml",
                "<styleSheet" + MAIN + "><numFmts>" + formats + "</numFmts><cellXfs>" + styles
                        + "</cellXfs></styleSheet>");
        parts.put(
                "xl/workbook.xml",
                "<workbook" + MAIN + " xmlns:r=\"" + RELATIONS + "\"><sheets>" + sheets + "</sheets>" + settings
                        + "</workbook>");
        String list = "<Relationships xmlns=\"" + PACKAGE + "relationships\">";
        parts.put("xl/_rels/workbook.xml.rels", list + relations + "</Relationships>");
        parts.put(
                "_rels/.rels",
                list + "<Relationship Id=\"w\" Type=\"" + RELATIONS
                        + "/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>");
        parts.put(
                "[Content_Types].xml",
                "<Types xmlns=\"" + PACKAGE + "content-types\"><Default Extension=\"rels\""
                        + " ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                        + type("workbook.xml", "sheet.main") + types + "</Types>");
        return parts;
    }

    TableSource save(Path folder) {
        return zip(folder, parts());
    }

    static TableSource zip(Path folder, Map<String, String> parts) {
        Path file = folder.resolve("book.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return TableSource.of(file).withName("book.xlsx");
    }
}
