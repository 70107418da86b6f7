package dev.compileml4j.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.block.UnusableValue;
import dev.compileml4j.xlsx.SheetRows.SheetRow;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sheet as CSV with one line for each row, from which the reader of text tells the header and the records from titles,
 * spacing and totals. No value is taken from this text: each row waits here, to be claimed by its number.
 */
final class SheetText extends InputStream {
    /** These stand for the line breaks in a cell. Like those, they are padding, and messages show them as spaces. */
    private static final char LINE_FEED = '\u001e';

    private static final char CARRIAGE_RETURN = '\u001d';

    private final SheetRows rows;
    private final Deque<SheetRow> unclaimed = new ArrayDeque<>();
    private @Nullable SheetRow upcoming;
    private boolean begun;
    private int lineNumber;
    private byte[] line = new byte[0];
    private int next;

    SheetText(SheetRows rows) {
        this.rows = rows;
        upcoming = rows.next();
    }

    /** A name from the header, with its line breaks back. */
    static String asInSheet(String name) {
        return name.replace(LINE_FEED, '\n').replace(CARRIAGE_RETURN, '\r');
    }

    /** The row on a line, unless it is empty. The rows above it are forgotten. */
    Optional<SheetRow> claim(long number) {
        while (!unclaimed.isEmpty() && unclaimed.element().number() < number) {
            unclaimed.remove();
        }
        return Optional.ofNullable(unclaimed.peek()).filter(row -> row.number() == number);
    }

    @Override
    public int read() {
        return next < line.length || nextLine() ? Byte.toUnsignedInt(line[next++]) : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        int count = 0;
        while (count < length && (next < line.length || nextLine())) {
            int step = Math.min(length - count, line.length - next);
            System.arraycopy(line, next, buffer, offset + count, step);
            next += step;
            count += step;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    private boolean nextLine() {
        SheetRow row = upcoming;
        if (row == null) {
            return false;
        }
        String text = begun ? ",".repeat(rows.width() - 1) : "";
        if (row.number() == ++lineNumber) {
            text = asCsv(row);
            begun = true;
            unclaimed.add(row);
            upcoming = rows.next();
        }
        line = (text + "\n").getBytes(UTF_8);
        next = 0;
        return true;
    }

    private static String asCsv(SheetRow row) {
        StringBuilder csv = new StringBuilder();
        for (Object value : row.values()) {
            if (value instanceof Number) {
                csv.append(value);
            } else if (value instanceof UnusableValue odd) {
                csv.append(odd.equals(MergedCells.COVERED) ? "" : quoted(odd.text()));
            } else if (value != null) {
                csv.append(quoted(value.toString()));
            }
            csv.append(',');
        }
        return csv.substring(0, csv.length() - 1);
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"").replace('\n', LINE_FEED).replace('\r', CARRIAGE_RETURN) + '"';
    }
}
