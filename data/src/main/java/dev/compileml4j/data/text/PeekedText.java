package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.TableCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.Map;
import java.util.regex.Pattern;

/** The beginning of a table's text, which is left to be read again. What is plainly no text table is refused. */
public final class PeekedText {
    private static final int BUFFER_SIZE = 1 << 16;
    private static final int HEAD_LINES = 40;
    private static final Map<String, String> OTHER_FORMATS = Map.of(
            "PK\u0003\u0004",
                    "an Excel workbook or a zip archive. A workbook is read only from a plain file: name that, or save the sheet as CSV",
            "\u00d0\u00cf\u0011\u00e0", "an Excel workbook. Save the sheet as CSV",
            "PAR1\u0015", "Parquet, which cannot be read from a pipe or from gzip. Name the plain file",
            "ARROW1\0", "an Arrow file. Convert it to CSV",
            "(\u00b5/\u00fd", "compressed with zstd. Unpack it, or use gzip",
            "\u00fd7zXZ", "compressed with xz. Unpack it, or use gzip",
            "BZh91AY", "compressed with bzip2. Unpack it, or use gzip");

    /** The control character tells it from text whose first column is named ORC. */
    private static final Pattern ORC = Pattern.compile("ORC.{0,4}[\\x00-\\x08\\x0e-\\x1f]", Pattern.DOTALL);

    /** A report that is downloaded "for Excel" is often a web page under a workbook's name. */
    private static final Pattern MARKUP =
            Pattern.compile("(?i)\\x{feff}?\\s*+<(?:!doctype html|\\?xml|html|head|body|meta|style|div|table)[\\s>]");

    private final String head;
    private final boolean headIsAll;

    PeekedText(TableSource source, TextFile text) {
        OTHER_FORMATS.forEach((magic, description) -> {
            if (text.signature().startsWith(magic)) {
                Sentence other = Sentence.of("is not a text table but " + description);
                throw refusal(source, TableCode.NOT_A_TEXT_TABLE, other);
            }
        });
        if (ORC.matcher(text.signature()).lookingAt()) {
            Sentence orc = Sentence.of("is not a text table but an ORC file. Convert it to Parquet or CSV");
            throw refusal(source, TableCode.NOT_A_TEXT_TABLE, orc);
        }
        StringBuilder start = new StringBuilder();
        try {
            InputStream bytes = text.bytes();
            bytes.mark(Integer.MAX_VALUE);
            headIsAll = readHead(new StrictText(bytes, source.encoding()), start);
            bytes.reset();
            bytes.mark(0); // or the stream would keep the whole file
        } catch (IOException e) {
            requireText(source, start.toString());
            throw failure(source, (start + ".").lines().count(), e);
        }
        head = start.toString();
        requireText(source, head);
    }

    /** Returns whether the text ended. The same text gives the same head, however a pipe happens to deliver it. */
    private static boolean readHead(Reader text, StringBuilder head) throws IOException {
        char[] buffer = new char[BUFFER_SIZE];
        long lines = 0;
        int count = 0;
        while (count >= 0 && lines < HEAD_LINES && head.length() < 2 * Tokenizer.MAX_ROW_CHARS) {
            int from = head.length();
            while (count >= 0 && head.length() < from + BUFFER_SIZE) {
                count = text.read(buffer, 0, from + BUFFER_SIZE - head.length());
                head.append(buffer, 0, Math.max(count, 0));
            }
            lines += head.substring(from).lines().count() - 1;
        }
        return count < 0;
    }

    /** Refuses what decodes without a fault, but not to the text that was written. */
    private static void requireText(TableSource source, String head) {
        if (MARKUP.matcher(head).lookingAt()) {
            Sentence markup = Sentence.of("is not a table but HTML or XML, whatever its name says.")
                    .then(" Open it in a spreadsheet, and save it as an Excel Workbook or as CSV");
            throw refusal(source, TableCode.NOT_A_TEXT_TABLE, markup);
        }
        String firstLine = head.lines().findFirst().orElse("");
        String encoding = source.encoding().name();
        if (firstLine.indexOf('\0') >= 0) {
            Sentence hasZeros = Sentence.of("is not " + encoding + " text.")
                    .then(" If it is a table saved as \"Unicode text\", pass ")
                    .then(Setting.ENCODING, "UTF-16")
                    .then(" (or UTF-16LE); if it is binary, save it as CSV");
            throw refusal(source, TableCode.WRONG_ENCODING, hasZeros);
        }
        // Nearly any two bytes are a character of UTF-16, but in the wrong order they are never a line break.
        if (encoding.startsWith("UTF-16") && !head.isEmpty() && firstLine.length() == head.length()) {
            Sentence oneLine = Sentence.of("read as " + encoding + " it has no line break, so its encoding is another.")
                    .then(" If it has no byte-order mark, name the byte order with ")
                    .then(Setting.ENCODING, encoding.equals("UTF-16LE") ? "UTF-16BE" : "UTF-16LE")
                    .then("; if it is UTF-8, name no encoding");
            throw refusal(source, TableCode.WRONG_ENCODING, oneLine);
        }
    }

    private static TableException refusal(TableSource source, TableCode code, Sentence sentence) {
        return new TableException(Problem.of(code, sentence).inFile(source.toString()));
    }

    /** Words a failure to open or read the table, which got as far as {@code line}. */
    public static TableException failure(TableSource source, long line, IOException cause) {
        Sentence fault = Sentence.of(TextFile.describe(cause, source.encoding()));
        Problem problem;
        if (cause instanceof TextFile.OtherEncoding other) {
            problem =
                    Problem.of(TableCode.WRONG_ENCODING, fault.then(". Pass ").then(Setting.ENCODING, other.encoding));
        } else if (cause instanceof CharacterCodingException) {
            Sentence remedy = Sentence.of(", on this line or just below. Name the file's encoding, as in ")
                    .then(Setting.ENCODING, "windows-1252")
                    .then(", or save it as UTF-8");
            problem = Problem.of(TableCode.WRONG_ENCODING, fault.then(remedy)).atLine(line);
        } else {
            problem = Problem.of(TableCode.UNREADABLE_FILE, fault);
        }
        return new TableException(problem.inFile(source.toString()), cause);
    }

    /** The first lines. */
    String head() {
        return head;
    }

    boolean headIsAll() {
        return headIsAll;
    }
}
