package dev.compileml4j.data.jsonl;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.text.PeekedText;
import dev.compileml4j.data.text.TextFile;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a text into lines of limited length. JSON that is laid out in another way is refused at its first line. */
final class JsonLineReader {
    private static final int MAX_LINE_CHARS = 2_000_000;
    private static final int BUFFER_CHARS = 1 << 13;
    private static final Pattern GOES_ON = Pattern.compile("\\{(.*[,{\\[])?", Pattern.DOTALL);

    private final TableSource source;
    private final Reader text;
    private final char[] buffer = new char[BUFFER_CHARS];
    private final StringBuilder line = new StringBuilder();
    private int next;
    private int end;
    private long number;
    private boolean begun;

    JsonLineReader(TableSource source, TextFile file) {
        this.source = source;
        text = new InputStreamReader(file.bytes(), source.encoding().newDecoder());
    }

    /** The next line that is not blank, or null at the end. */
    @Nullable
    JsonLine next() {
        while (end >= 0) {
            readLine();
            // Each of several joined files may have had a byte-order mark.
            String content = line.substring(line.indexOf("\ufeff") == 0 ? 1 : 0).strip();
            if (!begun && !content.isEmpty()) {
                requireOneObjectALine(content);
                begun = true;
            }
            if (line.length() > MAX_LINE_CHARS) {
                throw refusal(
                        TableCode.ROW_TOO_LARGE,
                        "the line is longer than the limit of " + MAX_LINE_CHARS + " characters");
            }
            if (!content.isEmpty()) {
                return new JsonLine(number, content);
            }
        }
        return null;
    }

    /** Stops soon after the limit. */
    private void readLine() {
        line.setLength(0);
        number++;
        while (line.length() <= MAX_LINE_CHARS && (next < end || refill())) {
            int start = next;
            while (next < end && buffer[next] != '\n') {
                next++;
            }
            line.append(buffer, start, next - start);
            if (next < end) {
                next++;
                return;
            }
        }
    }

    private boolean refill() {
        try {
            next = 0;
            end = text.read(buffer);
            return end >= 0;
        } catch (IOException e) {
            throw PeekedText.failure(source, number, e);
        }
    }

    private void requireOneObjectALine(String first) {
        if (first.startsWith("[")) {
            throw refusal(
                    TableCode.NOT_A_TEXT_TABLE,
                    "this is a JSON array, and JSON Lines has one object on each line. Convert it, as jq -c '.[]' does");
        }
        if (line.length() <= MAX_LINE_CHARS && GOES_ON.matcher(first).matches()) {
            throw refusal(
                    TableCode.NOT_A_TEXT_TABLE,
                    "this is not a text table but JSON that goes on past its first line, such as an artifact or a model."
                            + " JSON Lines has one whole object on each line");
        }
    }

    private TableException refusal(TableCode code, String cause) {
        return new TableException(
                Problem.of(code, cause).inFile(source.toString()).atLine(number));
    }
}
