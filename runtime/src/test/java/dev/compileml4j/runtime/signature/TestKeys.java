package dev.compileml4j.runtime.signature;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.util.Base64;

/** Keys from the JDK's generators, the same on every run. */
public enum TestKeys {
    ED25519("Ed25519", 255),
    P256("EC", 256),
    P384("EC", 384),
    RSA("RSA", 2048);

    private final String algorithm;
    private final int bits;

    TestKeys(String algorithm, int bits) {
        this.algorithm = algorithm;
        this.bits = bits;
    }

    public KeyPair pair(int seed) throws GeneralSecurityException {
        SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(seed + 1L);
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits, random);
        return generator.generateKeyPair();
    }

    public static SigningKey signer(KeyPair pair) throws GeneralSecurityException {
        return SigningKey.parse(pem(pair.getPrivate()));
    }

    public static String pem(Key key) {
        return pem(key instanceof PrivateKey ? "PRIVATE KEY" : "PUBLIC KEY", key.getEncoded());
    }

    public static String pem(String label, byte[] der) {
        String body = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }
}
