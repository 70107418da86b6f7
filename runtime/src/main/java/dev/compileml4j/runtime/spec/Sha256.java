package dev.compileml4j.runtime.spec;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hash of artifacts, keys and the log's lines. */
public final class Sha256 {
    private Sha256() {}

    public static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
