package dev.compileml4j.runtime.signature;

import java.math.BigInteger;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.ECFieldFp;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.KeyAgreement;

/** An elliptic curve that ECDSA keys may be on, with the digest that goes with it. */
enum Curve {
    P256("P-256", "secp256r1", "2a8648ce3d030107", 32, "SHA256withECDSA"),
    P384("P-384", "secp384r1", "2b81040022", 48, "SHA384withECDSA");

    private static final int EVEN_Y = 2;
    private static final int ODD_Y = 3;
    private static final int BOTH_COORDINATES = 4;

    final String label;
    final String algorithm;
    private final String jdkName;
    private final String objectId;
    private final int numberBytes;

    Curve(String label, String jdkName, String objectId, int numberBytes, String algorithm) {
        this.label = label;
        this.jdkName = jdkName;
        this.objectId = objectId;
        this.numberBytes = numberBytes;
        this.algorithm = algorithm;
    }

    /** The curve that a key's parameters name. */
    static Curve named(Der parameters) throws InvalidKeyException {
        if (!parameters.is(Der.OBJECT_ID)) {
            throw new InvalidKeyException("the key spells out its curve, instead of naming it. Convert it with:"
                    + " openssl pkey -in KEY -ec_param_enc named_curve (and -pubin for a public key)");
        }
        for (Curve curve : values()) {
            if (curve.objectId.equals(parameters.objectId())) {
                return curve;
            }
        }
        throw KeyKind.unsupported();
    }

    /** The key at a point in the form of SEC 1, compressed or not. */
    PublicKey publicKey(byte[] point) throws GeneralSecurityException {
        boolean whole = point[0] == BOTH_COORDINATES && point.length == 1 + 2 * numberBytes;
        boolean compressed = (point[0] == EVEN_Y || point[0] == ODD_Y) && point.length == 1 + numberBytes;
        if (!whole && !compressed) {
            throw Der.damaged();
        }
        BigInteger x = new BigInteger(1, point, 1, numberBytes);
        if (compressed) {
            return publicKey(pointAt(x, point[0] == ODD_Y));
        }
        BigInteger y = new BigInteger(1, point, 1 + numberBytes, numberBytes);
        ECPoint onCurve = pointAt(x, y.testBit(0));
        if (!onCurve.getAffineY().equals(y)) {
            throw Der.damaged();
        }
        return publicKey(onCurve);
    }

    PrivateKey privateKey(byte[] secret) throws GeneralSecurityException {
        BigInteger scalar = new BigInteger(1, secret);
        if (!isScalar(scalar)) {
            throw Der.damaged();
        }
        return KeyFactory.getInstance("EC").generatePrivate(new ECPrivateKeySpec(scalar, parameters()));
    }

    /**
     * Two keys, of which one is this private key's public half. A key file need not hold that half, and the JDK has no
     * call for it, but an agreement with the curve's generator gives its x.
     */
    List<PublicKey> publicCandidates(PrivateKey key) throws GeneralSecurityException {
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(key);
        agreement.doPhase(publicKey(parameters().getGenerator()), true);
        BigInteger x = new BigInteger(1, agreement.generateSecret());
        return List.of(publicKey(pointAt(x, false)), publicKey(pointAt(x, true)));
    }

    /** Takes a signature in DER, as OpenSSL writes it, or as r and s side by side, as the DSSE test vector has it. */
    boolean verifies(PublicKey key, byte[] message, byte[] signature) throws GeneralSecurityException {
        for (List<BigInteger> numbers : readings(signature)) {
            // Java 17.0.2 and earlier accept r = s = 0 as anyone's signature of anything.
            if (isScalar(numbers.get(0)) && isScalar(numbers.get(1))) {
                Signature check = Signature.getInstance(algorithm + "inP1363Format");
                check.initVerify(key);
                check.update(message);
                if (check.verify(HexFormat.of().parseHex(padded(numbers.get(0)) + padded(numbers.get(1))))) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<List<BigInteger>> readings(byte[] signature) {
        List<List<BigInteger>> readings = new ArrayList<>();
        if (signature.length == 2 * numberBytes) {
            readings.add(List.of(
                    new BigInteger(1, signature, 0, numberBytes),
                    new BigInteger(1, signature, numberBytes, numberBytes)));
        }
        try {
            Der pair = Der.read(signature);
            if (pair.is(Der.SEQUENCE) && pair.items().size() == 2) {
                readings.add(List.of(pair.item(0).integer(), pair.item(1).integer()));
            }
            return readings;
        } catch (InvalidKeyException notDer) {
            return readings;
        }
    }

    private String padded(BigInteger number) {
        String digits = number.toString(16);
        return "0".repeat(2 * numberBytes - digits.length()) + digits;
    }

    private boolean isScalar(BigInteger number) throws GeneralSecurityException {
        return number.signum() > 0 && number.compareTo(parameters().getOrder()) < 0;
    }

    private ECPoint pointAt(BigInteger x, boolean oddY) throws GeneralSecurityException {
        ECParameterSpec parameters = parameters();
        BigInteger prime = ((ECFieldFp) parameters.getCurve().getField()).getP();
        BigInteger square = x.pow(3)
                .add(parameters.getCurve().getA().multiply(x))
                .add(parameters.getCurve().getB())
                .mod(prime);
        // Both primes are 3 modulo 4, so a square root is one power.
        BigInteger y = square.modPow(prime.add(BigInteger.ONE).shiftRight(2), prime);
        if (x.compareTo(prime) >= 0 || !y.pow(2).mod(prime).equals(square)) {
            throw Der.damaged();
        }
        return new ECPoint(x, y.testBit(0) == oddY ? y : prime.subtract(y));
    }

    private PublicKey publicKey(ECPoint point) throws GeneralSecurityException {
        return KeyFactory.getInstance("EC").generatePublic(new ECPublicKeySpec(point, parameters()));
    }

    private ECParameterSpec parameters() throws GeneralSecurityException {
        AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC");
        parameters.init(new ECGenParameterSpec(jdkName));
        return parameters.getParameterSpec(ECParameterSpec.class);
    }
}
