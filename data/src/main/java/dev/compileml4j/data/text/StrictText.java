package dev.compileml4j.data.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Text in which bytes that the encoding does not allow fail only once nearly all the text before them was read. */
final class StrictText extends Reader {
    /** A read that fails loses the characters that it had decoded, so short reads keep the place of the fault. */
    private static final int STEP_CHARS = 128;

    private final Reader text;
    private @Nullable CharacterCodingException failure;

    StrictText(InputStream bytes, Charset encoding) {
        text = new InputStreamReader(bytes, encoding.newDecoder());
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = 0;
        while (failure == null && count < length) {
            try {
                int step = text.read(buffer, offset + count, Math.min(STEP_CHARS, length - count));
                if (step < 0) {
                    return count == 0 ? -1 : count;
                }
                count += step;
            } catch (CharacterCodingException e) {
                failure = e;
            }
        }
        if (count == 0 && failure != null) {
            throw failure;
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
