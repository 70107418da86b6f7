package dev.compileml4j.runtime.log;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.compileml4j.runtime.spec.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;

/** A line that lacks only its link. The link comes last, so all before it is hashed already. It is written once. */
public final class PendingLine {
    private final byte[] body;
    private final MessageDigest digest = Sha256.newDigest();

    PendingLine(byte[] body) {
        if (body.length > ChainedLine.MOST_BYTES - ChainedLine.MOST_LINK_BYTES) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "the record and its decision take more than the %,d bytes that a line of the log may have",
                    ChainedLine.MOST_BYTES));
        }
        this.body = body;
        digest.update(body);
    }

    /** The most bytes that the finished line can have. */
    public int bytes() {
        return body.length + ChainedLine.MOST_LINK_BYTES;
    }

    /** Writes the whole line, with its line feed. */
    ChainLink writeAfter(ChainLink previous, OutputStream out) throws IOException {
        long seq = previous.seq() + 1;
        byte[] link = (",\"" + LogFields.SEQ + "\":" + seq + ",\"" + LogFields.PREVIOUS + "\":\"" + previous.hash()
                        + "\"")
                .getBytes(US_ASCII);
        String hash = HexFormat.of().formatHex(digest.digest(link));
        out.write(body);
        out.write(link);
        out.write((",\"" + LogFields.HASH + "\":\"" + hash + "\"}\n").getBytes(US_ASCII));
        return new ChainLink(seq, hash);
    }
}
