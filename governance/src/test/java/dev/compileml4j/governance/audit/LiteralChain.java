package dev.compileml4j.governance.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The chain as its page defines it, with none of the product's code. It also serves as an editor who covers tracks. */
final class LiteralChain {
    static final String START = "0".repeat(64);

    private LiteralChain() {}

    /** What a line's hash should be. */
    static String hashOf(String line) {
        try {
            byte[] hashed = line.substring(0, line.lastIndexOf(",\"hash\":")).getBytes(UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(hashed));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    static String linked(String line, long seq, String previous) {
        return rehashed(line.substring(0, line.lastIndexOf(",\"seq\":")) + ",\"seq\":" + seq + ",\"previous\":\""
                + previous + "\",\"hash\":");
    }

    static String rehashed(String line) {
        return line.substring(0, line.lastIndexOf(",\"hash\":")) + ",\"hash\":\"" + hashOf(line) + "\"}";
    }

    static List<String> rechained(List<String> lines) {
        List<String> chain = new ArrayList<>();
        for (String line : lines) {
            chain.add(linked(line, chain.size() + 1, chain.isEmpty() ? START : hashOf(chain.get(chain.size() - 1))));
        }
        return chain;
    }
}
