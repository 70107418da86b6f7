package dev.compileml4j.runtime;

import dev.compileml4j.runtime.signature.Pem;
import dev.compileml4j.runtime.signature.VerifyingKey;
import java.io.IOException;
import java.nio.file.Path;
import java.security.InvalidKeyException;
import java.security.PublicKey;
import org.jspecify.annotations.Nullable;

/**
 * The public key of someone who may approve an artifact: Ed25519, EC on P-256 or P-384, or RSA of 2,048 bits or more.
 * It is immutable, and equal to another when their ids are. An {@link Approval} requires signatures from such keys.
 */
@SuppressWarnings("exports") // Callers need not have the nullness annotations.
public final class TrustedKey {
    private final VerifyingKey key;
    private final String name;

    private TrustedKey(VerifyingKey key, String name) {
        this.key = key;
        this.name = name;
    }

    /**
     * Reads a PEM file, as {@code openssl pkey -pubout} writes it.
     *
     * @throws IOException also if the file holds anything but one supported public key
     */
    public static TrustedKey read(Path file) throws IOException {
        try {
            return new TrustedKey(VerifyingKey.parse(Pem.text(file)), file.toString());
        } catch (InvalidKeyException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    /**
     * Like {@link #read}, from the text of the file.
     *
     * @throws IllegalArgumentException if it is anything but one supported public key
     */
    public static TrustedKey parse(String pem) {
        try {
            return unnamed(VerifyingKey.parse(pem));
        } catch (InvalidKeyException e) {
            throw new IllegalArgumentException("trusted key: " + e.getMessage(), e);
        }
    }

    /**
     * Takes a key that Java already holds, such as one from a key store.
     *
     * @throws IllegalArgumentException if it is of another kind, or too weak
     */
    public static TrustedKey of(PublicKey key) {
        try {
            return unnamed(VerifyingKey.of(key));
        } catch (InvalidKeyException e) {
            throw new IllegalArgumentException("trusted key: " + e.getMessage(), e);
        }
    }

    private static TrustedKey unnamed(VerifyingKey key) {
        return new TrustedKey(key, key.kind() + " key " + key.id());
    }

    /** The SHA-256 of the key's DER form, uncompressed, as 64 hex digits. It is the {@code keyid} of its signatures. */
    public String id() {
        return key.id();
    }

    VerifyingKey key() {
        return key;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TrustedKey trusted && id().equals(trusted.id());
    }

    @Override
    public int hashCode() {
        return id().hashCode();
    }

    /** Its file, or else its kind and id. */
    @Override
    public String toString() {
        return name;
    }
}
