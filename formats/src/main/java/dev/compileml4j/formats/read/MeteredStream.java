package dev.compileml4j.formats.read;

import dev.compileml4j.formats.source.ModelLimit;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Stops a reader that buffers whole lines or tags from taking in an endless one. */
public final class MeteredStream extends FilterInputStream {
    private long tokenBytes;

    public MeteredStream(InputStream in) {
        super(in);
    }

    public void startToken() {
        tokenBytes = 0;
    }

    @Override
    public int read() throws IOException {
        ModelLimit.TOKEN_BYTES.check(++tokenBytes);
        return in.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        ModelLimit.TOKEN_BYTES.check(tokenBytes);
        int count = in.read(buffer, offset, length);
        tokenBytes += Math.max(count, 0);
        return count;
    }
}
