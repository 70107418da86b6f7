package dev.compileml4j.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * A workbook's zip archive, which unpacks only within limits. The limits are checked on the sizes that the archive
 * states, and no part may then give more than it stated, so a refusal is quick whether or not those sizes are true.
 * POI's own limits are left alone, since they are set for the whole process.
 */
final class WorkbookZip extends ZipFileZipEntrySource {
    private static final int MEGABYTE = 1_000_000;
    private static final long MAX_TOTAL_BYTES = 2000L * MEGABYTE;
    private static final long MAX_STRINGS_BYTES = 64L * MEGABYTE;
    private static final long MAX_OTHER_BYTES = 16L * MEGABYTE;
    private static final int MAX_PARTS = 10_000;

    /** A sheet packs to about a tenth, and a run of one byte to a thousandth. */
    private static final int MAX_RATIO = 200;

    private static final int PROLOG_BYTES = 1024;
    private static final String SAVE_AS_XLSX = "Save it as an Excel Workbook (.xlsx), or the sheet as CSV";

    private final String table;
    private @Nullable TableException refusal;

    private WorkbookZip(String table, ZipFile zip) {
        super(zip);
        this.table = table;
    }

    static WorkbookZip open(String table, Path file) throws IOException {
        if (FileMagic.valueOf(file.toFile()) == FileMagic.OLE2) {
            throw olderContainer(table, file);
        }
        WorkbookZip zip;
        try {
            zip = new WorkbookZip(
                    table,
                    ZipFile.builder()
                            .setPath(file)
                            .setIgnoreLocalFileHeader(true)
                            .get());
        } catch (IOException | IllegalArgumentException e) {
            throw WorkbookCode.damage(table, "the list of parts at the end of its zip archive cannot be read");
        }
        try {
            zip.requireXlsx();
            zip.requireTotalWithinLimit();
            return zip;
        } catch (RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    /** Excel 97's container, which is also what a password wraps a newer workbook in. */
    private static TableException olderContainer(String table, Path file) {
        try (POIFSFileSystem container = new POIFSFileSystem(file.toFile(), true)) {
            if (container.getRoot().getEntryNames().contains("EncryptedPackage")) {
                return WorkbookCode.WORKBOOK_ENCRYPTED.refusal(
                        table,
                        "the workbook is encrypted, by a password or a sensitivity label. Save a copy that is not");
            }
        } catch (IOException | RuntimeException damaged) {
            // Whatever it held, it is not read, and the advice below is the same.
        }
        return WorkbookCode.NOT_XLSX.refusal(table, "is in the format of Excel 97 (.xls). " + SAVE_AS_XLSX);
    }

    private void requireXlsx() {
        if (getEntry("xl/workbook.bin") != null) {
            throw WorkbookCode.NOT_XLSX.refusal(table, "is a binary workbook (.xlsb). " + SAVE_AS_XLSX);
        }
        if (getEntry("content.xml") != null) {
            throw WorkbookCode.NOT_XLSX.refusal(table, "is an OpenDocument file (.ods). " + SAVE_AS_XLSX);
        }
        if (getEntry("xl/workbook.xml") == null) {
            throw WorkbookCode.NOT_XLSX.refusal(
                    table, "is a zip archive, but no Excel workbook. Unpack it, and name the table that it holds");
        }
    }

    private void requireTotalWithinLimit() {
        var entries = Collections.list(getEntries());
        if (entries.size() > MAX_PARTS) {
            throw tooLarge("it has " + entries.size() + " parts, and the limit is " + MAX_PARTS);
        }
        double total = entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum();
        if (total > MAX_TOTAL_BYTES) {
            throw tooLarge("it" + unpacksTo((long) total, MAX_TOTAL_BYTES));
        }
    }

    private static String unpacksTo(long bytes, long limit) {
        return " unpacks to " + -Math.floorDiv(-bytes, MEGABYTE) + " MB, and the limit is " + limit / MEGABYTE + " MB";
    }

    private TableException tooLarge(String how) {
        return remember(WorkbookCode.WORKBOOK_TOO_LARGE.refusal(
                table, "the workbook is too large: " + how + ". Save the sheet as CSV, which has no such limit"));
    }

    private TableException remember(TableException latest) {
        refusal = latest;
        return latest;
    }

    /** Why a part was refused, which POI may have wrapped or replaced on its way out. */
    Optional<TableException> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public InputStream getInputStream(ZipArchiveEntry entry) throws IOException {
        String part = "its part " + Records.quote(entry.getName());
        if (entry.getSize() > limit(entry)) {
            throw tooLarge(part + unpacksTo(entry.getSize(), limit(entry)));
        }
        if (entry.getSize() > MAX_OTHER_BYTES && entry.getSize() / MAX_RATIO > entry.getCompressedSize()) {
            throw tooLarge(part + " unpacks to more than the limit of " + MAX_RATIO + " times its packed size");
        }
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw remember(WorkbookCode.WORKBOOK_ENCRYPTED.refusal(
                    table, "the workbook's zip archive has a password. Save a copy that has none"));
        }
        InputStream bytes = new BufferedInputStream(new AsStated(super.getInputStream(entry), entry, part));
        requireNoEntities(bytes, part);
        return bytes;
    }

    /** Sheets are streamed, and the other parts are held in memory. */
    private static long limit(ZipArchiveEntry entry) {
        String name = entry.getName().toLowerCase(Locale.ROOT);
        if (name.contains("sharedstrings")) {
            return MAX_STRINGS_BYTES;
        }
        return name.contains("sheet") && name.endsWith(".xml") ? MAX_TOTAL_BYTES : MAX_OTHER_BYTES;
    }

    /** No parser here would follow such a declaration. This only says so more plainly than they do. */
    private void requireNoEntities(InputStream bytes, String part) throws IOException {
        bytes.mark(PROLOG_BYTES);
        String prolog = new String(bytes.readNBytes(PROLOG_BYTES), ISO_8859_1);
        bytes.reset();
        if (prolog.contains("<!DOCTYPE")) {
            throw remember(WorkbookCode.damage(table, part + " declares XML entities, which no spreadsheet writes"));
        }
    }

    /** A part's bytes, held to the size and the checksum that the archive states. */
    private final class AsStated extends CheckedInputStream {
        private final ZipArchiveEntry entry;
        private final String part;
        private long count;

        AsStated(InputStream bytes, ZipArchiveEntry entry, String part) {
            super(bytes, new CRC32());
            this.entry = entry;
            this.part = part;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = super.read(buffer, offset, length);
            count += Math.max(read, 0);
            if (count > entry.getSize()) {
                throw remember(WorkbookCode.damage(
                        table, part + " unpacks past its stated size of " + entry.getSize() + " bytes"));
            }
            if ((read < 0 || count == entry.getSize()) && getChecksum().getValue() != entry.getCrc()) {
                throw remember(WorkbookCode.damage(table, part + " fails its checksum"));
            }
            return read;
        }
    }
}
