package dev.compileml4j.runtime.signature;

import dev.compileml4j.runtime.spec.Sha256;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.EdECPublicKey;
import java.security.spec.EdECPoint;
import java.security.spec.EdECPublicKeySpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A public key of a supported kind and strength. Each kind has one signature algorithm, which no envelope can change. */
public final class VerifyingKey {
    private static final int MIN_RSA_BITS = 2048;
    private static final int MAX_RSA_BITS = 16_384;
    private static final int ED25519_KEY_BYTES = 32;
    private static final int ED25519_SIGNATURE_BYTES = 64;
    private static final BigInteger ED25519_PRIME = BigInteger.TWO.pow(255).subtract(BigInteger.valueOf(19));
    private static final BigInteger Y_OF_ORDER_EIGHT =
            new BigInteger("05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826", 16);

    /** The y of the eight points of small order. Anyone can sign for those, and a key of all zeros is one. */
    private static final Set<BigInteger> WEAK_ED25519 = Set.of(
            BigInteger.ZERO,
            BigInteger.ONE,
            ED25519_PRIME.subtract(BigInteger.ONE),
            Y_OF_ORDER_EIGHT,
            ED25519_PRIME.subtract(Y_OF_ORDER_EIGHT));

    private final PublicKey key;
    private final String kind;
    private final String algorithm;
    private final @Nullable Curve curve;

    /** What the secret fixes: the modulus whatever the exponent, or the coordinate that a point shares with its negative. */
    private final BigInteger identity;

    private VerifyingKey(PublicKey key, String kind, String algorithm, @Nullable Curve curve, BigInteger identity) {
        this.key = key;
        this.kind = kind;
        this.algorithm = algorithm;
        this.curve = curve;
        this.identity = identity;
    }

    /** Reads the one public key in a PEM text. The exception's message is written for the user. */
    public static VerifyingKey parse(String pem) throws InvalidKeyException {
        List<Pem> blocks = Pem.blocks(pem);
        if (blocks.stream().anyMatch(Pem::isPrivateKey)) {
            throw new InvalidKeyException("holds a private key, which only its owner should have. Trust its public"
                    + " half, which the owner makes with: openssl pkey -in KEY -pubout");
        }
        if (blocks.stream().anyMatch(block -> block.label().equals("CERTIFICATE"))) {
            throw new InvalidKeyException("holds a certificate, whose dates and issuer would not be checked. To trust"
                    + " the key in it, take that out with: openssl x509 -in CERTIFICATE -pubkey -noout");
        }
        if (blocks.size() > 1) {
            throw new InvalidKeyException("holds " + blocks.size() + " keys. Give each a file of its own");
        }
        Pem block = blocks.get(0);
        return switch (block.label()) {
            case "PUBLIC KEY" -> read(block.der());
            case "RSA PUBLIC KEY" ->
                rsa(block.der().item(0).integer(), block.der().item(1).integer());
            default -> throw new InvalidKeyException("holds a block named " + block.label() + ", not a PUBLIC KEY");
        };
    }

    /** Takes a key from a key store, or from any provider. */
    public static VerifyingKey of(PublicKey key) throws InvalidKeyException {
        if (!"X.509".equals(key.getFormat())) {
            throw KeyKind.unsupported();
        }
        return read(Der.read(key.getEncoded()));
    }

    /** Every key is built again from its numbers, so that it has one encoding, and so one id. */
    private static VerifyingKey read(Der info) throws InvalidKeyException {
        KeyKind kind = KeyKind.named(info.item(0));
        byte[] bits = info.item(1).bits();
        try {
            return switch (kind) {
                case ED25519 -> ed25519(bits);
                case RSA ->
                    rsa(Der.read(bits).item(0).integer(), Der.read(bits).item(1).integer());
                case EC -> {
                    Curve curve = Curve.named(info.item(0).item(1));
                    PublicKey key = curve.publicKey(bits);
                    BigInteger x = ((ECPublicKey) key).getW().getAffineX();
                    yield new VerifyingKey(key, "EC " + curve.label, curve.algorithm, curve, x);
                }
            };
        } catch (InvalidKeyException refusal) {
            throw refusal;
        } catch (GeneralSecurityException e) {
            throw refusedByJava(e);
        }
    }

    private static VerifyingKey ed25519(byte[] littleEndian) throws GeneralSecurityException {
        if (littleEndian.length != ED25519_KEY_BYTES) {
            throw Der.damaged();
        }
        byte[] bigEndian = new byte[ED25519_KEY_BYTES];
        for (int at = 0; at < bigEndian.length; at++) {
            bigEndian[at] = littleEndian[bigEndian.length - 1 - at];
        }
        BigInteger y = new BigInteger(1, bigEndian).clearBit(255);
        if (WEAK_ED25519.contains(y)) {
            throw new InvalidKeyException("is an Ed25519 key for which anyone can sign. No key generator makes one");
        }
        PublicKey key = KeyFactory.getInstance("Ed25519")
                .generatePublic(new EdECPublicKeySpec(NamedParameterSpec.ED25519, new EdECPoint(bigEndian[0] < 0, y)));
        Signature check = Signature.getInstance("Ed25519");
        try {
            check.initVerify(key);
        } catch (InvalidKeyException notOnTheCurve) {
            throw Der.damaged();
        }
        return new VerifyingKey(key, "Ed25519", "Ed25519", null, y);
    }

    static VerifyingKey rsa(BigInteger modulus, BigInteger exponent) throws InvalidKeyException {
        if (modulus.signum() <= 0 || exponent.compareTo(BigInteger.TWO) <= 0 || !exponent.testBit(0)) {
            throw Der.damaged();
        }
        int bits = modulus.bitLength();
        if (bits < MIN_RSA_BITS || bits > MAX_RSA_BITS) {
            throw new InvalidKeyException("is an RSA key of " + bits + " bits, but needs from " + MIN_RSA_BITS + " to "
                    + MAX_RSA_BITS + ". Make a new key with: openssl genpkey -algorithm ed25519");
        }
        try {
            PublicKey key = KeyFactory.getInstance("RSA").generatePublic(new RSAPublicKeySpec(modulus, exponent));
            return new VerifyingKey(key, "RSA " + bits, "SHA256withRSA", null, modulus);
        } catch (GeneralSecurityException e) {
            throw refusedByJava(e);
        }
    }

    static InvalidKeyException refusedByJava(GeneralSecurityException cause) {
        return new InvalidKeyException("Java cannot use this key: " + cause.getMessage(), cause);
    }

    /** The SHA-256 of the key's SubjectPublicKeyInfo, in hex. */
    public String id() {
        return HexFormat.of().formatHex(Sha256.newDigest().digest(key.getEncoded()));
    }

    /** For people, such as {@code EC P-256}. */
    public String kind() {
        return kind;
    }

    /** Whether whoever can sign for one of the two keys can sign for the other. */
    public boolean sharesSecretWith(VerifyingKey other) {
        return algorithm.equals(other.algorithm) && identity.equals(other.identity);
    }

    String algorithm() {
        return algorithm;
    }

    boolean verifies(byte[] message, byte[] signature) {
        try {
            if (curve != null) {
                return curve.verifies(key, message, signature);
            }
            if (key instanceof EdECPublicKey && signature.length != ED25519_SIGNATURE_BYTES) {
                return false;
            }
            Signature check = Signature.getInstance(algorithm);
            check.initVerify(key);
            check.update(message);
            return check.verify(signature);
        } catch (SignatureException ofAnotherShape) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java cannot check " + algorithm + " signatures", e);
        }
    }
}
