package dev.compileml4j.runtime.signature;

import java.security.InvalidKeyException;

/** The kinds of key that can sign. */
enum KeyKind {
    ED25519("2b6570"),
    EC("2a8648ce3d0201"),
    RSA("2a864886f70d010101");

    private final String objectId;

    KeyKind(String objectId) {
        this.objectId = objectId;
    }

    /** The kind that a key's algorithm identifier names. */
    static KeyKind named(Der algorithm) throws InvalidKeyException {
        for (KeyKind kind : values()) {
            if (kind.objectId.equals(algorithm.item(0).objectId())) {
                return kind;
            }
        }
        throw unsupported();
    }

    static InvalidKeyException unsupported() {
        return new InvalidKeyException("this kind of key is not supported. The kinds are Ed25519, EC on P-256 or"
                + " P-384, and plain RSA. Make one with: openssl genpkey -algorithm ed25519");
    }
}
