package dev.compileml4j.runtime.signature;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.security.spec.RSAPrivateCrtKeySpec;
import java.util.ArrayList;
import java.util.List;

/** A private key, with the public half that is known to check its signatures. */
public final class SigningKey {
    private static final int SEED_BYTES = 32;

    private final PrivateKey key;
    private final VerifyingKey publicHalf;

    private SigningKey(PrivateKey key, VerifyingKey publicHalf) {
        this.key = key;
        this.publicHalf = publicHalf;
    }

    /** A private key that cannot be read without its passphrase. */
    public static final class LockedKeyException extends InvalidKeyException {
        private static final long serialVersionUID = 1;

        LockedKeyException() {
            super("the key is protected by a passphrase");
        }
    }

    /** Reads the one private key in a PEM text: PKCS #8, SEC 1 or PKCS #1. The exception's message is for the user. */
    public static SigningKey parse(String pem) throws InvalidKeyException {
        List<Pem> blocks = Pem.blocks(pem);
        List<Pem> keys = blocks.stream().filter(Pem::isPrivateKey).toList();
        if (keys.isEmpty()) {
            throw new InvalidKeyException("holds a " + blocks.get(0).label() + ", but signing needs the private key");
        }
        if (keys.size() > 1) {
            throw new InvalidKeyException("holds " + keys.size() + " private keys. Give each a file of its own");
        }
        Pem block = keys.get(0);
        if (block.isEncrypted()) {
            throw new LockedKeyException();
        }
        try {
            return switch (block.label()) {
                case "PRIVATE KEY" -> pkcs8(block.der());
                case "RSA PRIVATE KEY" -> rsa(block.der());
                case "EC PRIVATE KEY" -> ec(curveOf(block.der()), block.der());
                case "OPENSSH PRIVATE KEY" -> throw new InvalidKeyException(Pem.SSH_KEY);
                default -> throw KeyKind.unsupported();
            };
        } catch (InvalidKeyException refusal) {
            throw refusal;
        } catch (SignatureException numbersDisagree) {
            throw Der.damaged();
        } catch (GeneralSecurityException e) {
            throw VerifyingKey.refusedByJava(e);
        }
    }

    private static SigningKey pkcs8(Der info) throws GeneralSecurityException {
        KeyKind kind = KeyKind.named(info.item(1));
        Der inner = Der.read(info.item(2).content(Der.OCTET_STRING));
        return switch (kind) {
            case ED25519 -> ed25519(inner.content(Der.OCTET_STRING));
            case EC -> ec(Curve.named(info.item(1).item(1)), inner);
            case RSA -> rsa(inner);
        };
    }

    /** The JDK works out a public half only while it generates a pair, so the generator is handed the seed. */
    private static SigningKey ed25519(byte[] seed) throws GeneralSecurityException {
        if (seed.length != SEED_BYTES) {
            throw Der.damaged();
        }
        KeyPairGenerator generator = KeyPairGenerator.getInstance("Ed25519");
        generator.initialize(NamedParameterSpec.ED25519, new SecureRandom() {
            private static final long serialVersionUID = 1;

            @Override
            public void nextBytes(byte[] bytes) {
                System.arraycopy(seed, 0, bytes, 0, SEED_BYTES);
            }
        });
        KeyPair pair = generator.generateKeyPair();
        PrivateKey key = KeyFactory.getInstance("Ed25519")
                .generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, seed));
        return paired(key, List.of(VerifyingKey.of(pair.getPublic())));
    }

    private static Curve curveOf(Der sec1) throws InvalidKeyException {
        if (!sec1.item(2).is(Der.FIRST_OPTIONAL)) {
            throw Der.damaged();
        }
        return Curve.named(sec1.item(2).item(0));
    }

    private static SigningKey ec(Curve curve, Der sec1) throws GeneralSecurityException {
        PrivateKey key = curve.privateKey(sec1.item(1).content(Der.OCTET_STRING));
        List<VerifyingKey> candidates = new ArrayList<>();
        for (PublicKey candidate : curve.publicCandidates(key)) {
            candidates.add(VerifyingKey.of(candidate));
        }
        return paired(key, candidates);
    }

    private static SigningKey rsa(Der pkcs1) throws GeneralSecurityException {
        if (pkcs1.item(0).integer().signum() != 0) {
            throw new InvalidKeyException("is an RSA key of more than two primes, which Java cannot sign with");
        }
        VerifyingKey publicHalf =
                VerifyingKey.rsa(pkcs1.item(1).integer(), pkcs1.item(2).integer());
        for (Der number : pkcs1.items().subList(1, pkcs1.items().size())) {
            if (number.integer().signum() <= 0) {
                throw Der.damaged();
            }
        }
        RSAPrivateCrtKeySpec numbers = new RSAPrivateCrtKeySpec(
                pkcs1.item(1).integer(),
                pkcs1.item(2).integer(),
                pkcs1.item(3).integer(),
                pkcs1.item(4).integer(),
                pkcs1.item(5).integer(),
                pkcs1.item(6).integer(),
                pkcs1.item(7).integer(),
                pkcs1.item(8).integer());
        return paired(KeyFactory.getInstance("RSA").generatePrivate(numbers), List.of(publicHalf));
    }

    /** The public half is the candidate that checks a trial signature. */
    private static SigningKey paired(PrivateKey key, List<VerifyingKey> candidates) throws GeneralSecurityException {
        byte[] trial = "trial".getBytes(UTF_8);
        byte[] signature = sign(key, candidates.get(0).algorithm(), trial);
        for (VerifyingKey candidate : candidates) {
            if (candidate.verifies(trial, signature)) {
                return new SigningKey(key, candidate);
            }
        }
        throw Der.damaged();
    }

    /** For TLS, which reads its key from the same kinds of file. */
    public PrivateKey privateKey() {
        return key;
    }

    public VerifyingKey publicHalf() {
        return publicHalf;
    }

    byte[] sign(byte[] message) {
        try {
            return sign(key, publicHalf.algorithm(), message);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("a key that signed when it was read no longer does", e);
        }
    }

    private static byte[] sign(PrivateKey key, String algorithm, byte[] message) throws GeneralSecurityException {
        Signature signer = Signature.getInstance(algorithm);
        signer.initSign(key);
        signer.update(message);
        return signer.sign();
    }
}
