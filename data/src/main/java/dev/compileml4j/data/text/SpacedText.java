package dev.compileml4j.data.text;

import java.io.IOException;
import java.io.Reader;

/** The text of a table that is aligned with spaces, with one space between cells and none at either end of a line. */
final class SpacedText extends Reader {
    private final Reader text;
    private final char[] raw = new char[1 << 13];
    private int next;
    private int end;
    private char previous = '\n';
    private boolean spaceIsDue;
    private boolean cellIsQuoted;
    private boolean inQuotes;

    SpacedText(Reader text) {
        this.text = text;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = 0;
        while (count < length && (next < end || (count == 0 && fill()))) {
            char c = raw[next];
            if (!inQuotes && (c == ' ' || c == '\t')) {
                spaceIsDue = !isBreak(previous);
                next++;
                continue;
            }
            if (spaceIsDue && !isBreak(c)) {
                c = ' ';
            } else {
                next++;
                followQuotes(c);
            }
            spaceIsDue = false;
            previous = c;
            buffer[offset + count++] = c;
        }
        return count == 0 && length > 0 ? -1 : count;
    }

    private void followQuotes(char c) {
        if (!inQuotes && (previous == ' ' || isBreak(previous))) {
            cellIsQuoted = c == '"';
        }
        inQuotes ^= cellIsQuoted && c == '"';
    }

    private boolean fill() throws IOException {
        next = 0;
        end = text.read(raw);
        return end > 0;
    }

    private static boolean isBreak(char c) {
        return c == '\n' || c == '\r';
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
