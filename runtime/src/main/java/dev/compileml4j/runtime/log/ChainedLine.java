package dev.compileml4j.runtime.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.compileml4j.runtime.spec.Sha256;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The link that a written line states.
 *
 * @param previous the hash of the line that it was written after
 * @param intact whether its bytes still have the hash that it states
 */
public record ChainedLine(ChainLink link, String previous, boolean intact) {
    /** The longest line that is written or read. */
    public static final int MOST_BYTES = 8_000_000;

    /** How each line starts. */
    public static final String OPENING = "{\"" + LogFields.VERSION + "\":";

    static final int MOST_LINK_BYTES = 200;

    private static final Pattern LINK = Pattern.compile(",\"" + LogFields.SEQ + "\":([1-9][0-9]{0,17}),\""
            + LogFields.PREVIOUS + "\":\"([0-9a-f]{64})\"(,)\"" + LogFields.HASH + "\":\"([0-9a-f]{64})\"}\r?\\z");

    /** Reads a line's bytes, without the line feed. Empty if they do not end in a link. */
    public static Optional<ChainedLine> read(byte[] bytes, int offset, int length) {
        int tailLength = Math.min(length, MOST_LINK_BYTES);
        Matcher tail = LINK.matcher(new String(bytes, offset + length - tailLength, tailLength, ISO_8859_1));
        if (!tail.find()) {
            return Optional.empty();
        }
        MessageDigest digest = Sha256.newDigest();
        digest.update(bytes, offset, length - tailLength + tail.start(3));
        boolean intact = HexFormat.of().formatHex(digest.digest()).equals(tail.group(4));
        return Optional.of(
                new ChainedLine(new ChainLink(Long.parseLong(tail.group(1)), tail.group(4)), tail.group(2), intact));
    }
}
