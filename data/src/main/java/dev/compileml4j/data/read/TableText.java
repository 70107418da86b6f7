package dev.compileml4j.data.read;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A source's characters, with a look at their beginning. Compression is undone and binary formats are refused. */
final class TableText extends Reader {
    /** Stands in for bytes that the encoding does not allow, so that the error can name their line. */
    static final char MALFORMED = '\uffff';

    private static final int BUFFER_SIZE = 1 << 16;
    private static final int HEAD_LINES = 40;
    private static final int SIGNATURE_BYTES = 8;
    private static final String GZIP = "\u001f\u008b";
    private static final String JSON = "JSON, such as an artifact or a model. Name a CSV file here";
    private static final Map<String, String> OTHER_FORMATS = Map.of(
            "PK\u0003\u0004", "an Excel workbook or a zip archive. Save the sheet as CSV, or unpack the archive",
            "\u00d0\u00cf\u0011\u00e0", "an Excel workbook. Save the sheet as CSV",
            "PAR1\u0015", "a Parquet file. Convert it to CSV, or score it with the Spark job",
            "{\"", JSON,
            "{\n", JSON,
            "{\r", JSON,
            "ARROW1\0", "an Arrow file. Convert it to CSV",
            "(\u00b5/\u00fd", "compressed with zstd. Unpack it, or use gzip",
            "\u00fd7zXZ", "compressed with xz. Unpack it, or use gzip",
            "BZh91AY", "compressed with bzip2. Unpack it, or use gzip");

    private final Reader rest;
    private final String head;
    private final boolean headIsAll;
    private int headRead;

    private TableText(Reader text) throws IOException {
        StringBuilder start = new StringBuilder();
        char[] buffer = new char[BUFFER_SIZE];
        long lines = 0;
        int count = 0;
        // The same text gives the same head, however a pipe happens to deliver it.
        while (count >= 0 && lines < HEAD_LINES && start.length() < 2 * Tokenizer.MAX_ROW_CHARS) {
            int from = start.length();
            while (count >= 0 && start.length() < from + BUFFER_SIZE) {
                count = text.read(buffer, 0, from + BUFFER_SIZE - start.length());
                start.append(buffer, 0, Math.max(count, 0));
            }
            lines += start.substring(from).lines().count() - 1;
        }
        rest = text;
        head = start.substring(start.indexOf("\ufeff") == 0 ? 1 : 0);
        headIsAll = count < 0;
    }

    static InputStream bytesOf(TableSource source) throws IOException {
        if (!source.isStandardInput() && Files.isDirectory(source.path())) {
            throw new TableException(source + ": is a folder. Name a CSV file");
        }
        return source.isStandardInput() ? System.in : Files.newInputStream(source.path());
    }

    /** Takes over the source's stream, and keeps {@code bytesRead} at the number of bytes taken from it. */
    static TableText open(TableSource source, InputStream stream, AtomicLong bytesRead) throws IOException {
        InputStream bytes = new Counted(stream, bytesRead);
        try {
            var decoder = source.encoding()
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(MALFORMED));
            return new TableText(new InputStreamReader(unpack(source, bytes, true), decoder));
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    private static InputStream unpack(TableSource source, InputStream bytes, boolean outermost) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(bytes, SIGNATURE_BYTES);
        byte[] start = stream.readNBytes(SIGNATURE_BYTES);
        stream.unread(start);
        String signature = new String(start, StandardCharsets.ISO_8859_1);
        OTHER_FORMATS.forEach((magic, description) -> {
            if (signature.startsWith(magic)) {
                throw new TableException(source + ": is not a text table but " + description);
            }
        });
        return outermost && signature.startsWith(GZIP)
                ? unpack(source, new GZIPInputStream(stream, BUFFER_SIZE), false)
                : stream;
    }

    static TableException failure(TableSource source, IOException cause) {
        String problem;
        if (cause instanceof NoSuchFileException) {
            problem = "no such file";
        } else if (cause instanceof AccessDeniedException) {
            problem = "no permission to read it";
        } else if (cause instanceof EOFException || cause instanceof ZipException) {
            problem = "the gzip data is cut short or damaged. Copy or compress the file again";
        } else {
            problem = "cannot be read: " + cause.getMessage();
        }
        return new TableException(source + ": " + problem, cause);
    }

    /** The first lines, without a byte-order mark. Reading starts with them. */
    String head() {
        return head;
    }

    boolean headIsAll() {
        return headIsAll;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (headRead == head.length()) {
            return headIsAll ? -1 : rest.read(buffer, offset, length);
        }
        int count = Math.min(length, head.length() - headRead);
        head.getChars(headRead, headRead + count, buffer, offset);
        headRead += count;
        return count;
    }

    @Override
    public void close() throws IOException {
        rest.close();
    }

    private static final class Counted extends FilterInputStream {
        private final AtomicLong count;

        Counted(InputStream in, AtomicLong count) {
            super(in);
            this.count = count;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = in.read(buffer, offset, length);
            count.addAndGet(Math.max(read, 0));
            return read;
        }

        /** Told that nothing is waiting, GZIPInputStream drops the later members of a concatenated file on a pipe. */
        @Override
        public int available() {
            return 1;
        }
    }
}
