package dev.compileml4j.parquet.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.block.TextCells;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value that is stored as bytes. The cells that share a dictionary's entry share this, and so decode it once. */
public final class StoredBytes {
    private final byte[] bytes;

    // Any thread may work these out, and each finds the same.
    private @Nullable String text;
    private int hash;

    /** Takes over the array. */
    public StoredBytes(byte[] bytes) {
        this.bytes = bytes;
    }

    public static StoredBytes of(String text) {
        return new StoredBytes(text.getBytes(UTF_8));
    }

    /** The array itself, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** The text without its padding, or null if the bytes are not UTF-8. */
    @Nullable
    String text() {
        String known = text;
        if (known == null) {
            String decoded = new String(bytes, UTF_8);
            if (decoded.indexOf('\ufffd') >= 0 && !Arrays.equals(decoded.getBytes(UTF_8), bytes)) {
                return null;
            }
            known = TextCells.trim(decoded);
            text = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredBytes that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        int known = hash;
        if (known == 0) {
            known = Arrays.hashCode(bytes);
            hash = known;
        }
        return known;
    }
}
