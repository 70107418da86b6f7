package dev.compileml4j.runtime.signature;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPoint;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The numbers are those of "Test Vectors" in the DSSE 1.0 protocol. */
class EnvelopeTest {
    private static final BigInteger X =
            new BigInteger("46950820868899156662930047687818585632848591499744589407958293238635476079160");
    private static final BigInteger Y =
            new BigInteger("5640078356564379163099075877009565129882514886557779369047442380624545832820");
    private static final BigInteger D =
            new BigInteger("97358161215184420915383655311931858321456579547487070936769975997791359926199");
    private static final String SIGNATURE =
            "A3JqsQGtVsJ2O2xqrI5IcnXip5GToJ3F+FnZ+O88SjtR6rDAajabZKciJTfUiHqJPcIAriEGAHTVeCUjW2JIZA==";
    private static final String VECTOR = """
            {"payload": "aGVsbG8gd29ybGQ=",
             "payloadType": "http://example.com/HelloWorld",
             "signatures": [{"sig": "%s"}]}""".formatted(SIGNATURE);

    private static ECParameterSpec curve;
    private static VerifyingKey key;

    @BeforeAll
    static void buildTheKey() throws GeneralSecurityException {
        curve = ((ECPublicKey) TestKeys.P256.pair(0).getPublic()).getParams();
        key = keyAt(new ECPoint(X, Y));
    }

    private static VerifyingKey keyAt(ECPoint point) throws GeneralSecurityException {
        return VerifyingKey.of(KeyFactory.getInstance("EC").generatePublic(new ECPublicKeySpec(point, curve)));
    }

    private static SigningKey signer(BigInteger secret) throws GeneralSecurityException {
        return SigningKey.parse(
                TestKeys.pem(KeyFactory.getInstance("EC").generatePrivate(new ECPrivateKeySpec(secret, curve))));
    }

    private static DsseEnvelope read(String json) throws IOException {
        return DsseEnvelope.read(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }

    private static boolean verifies(String json) throws IOException {
        return read(json).signersAmong(List.of(key)).contains(key);
    }

    @Test
    void theSpecificationsVectorVerifies() throws IOException {
        assertThat(new String(read(VECTOR).signedBytes(), UTF_8))
                .isEqualTo("DSSEv1 29 http://example.com/HelloWorld 11 hello world");
        assertThat(verifies(VECTOR)).isTrue();
    }

    @Test
    void itsSecretGivesItsPublicKey() throws GeneralSecurityException {
        assertThat(signer(D).publicHalf().id()).isEqualTo(key.id());
    }

    @Test
    void eitherAlphabetIsReadWithOrWithoutPadding() throws IOException {
        assertThat(verifies(VECTOR.replace('+', '-'))).isTrue();
        assertThat(verifies(VECTOR.replace("=", ""))).isTrue();
    }

    @Test
    void thePayloadAndItsTypeAreBothSigned() throws IOException {
        assertThat(verifies(VECTOR.replace("aGVsbG8", "aGVsbG9"))).isFalse();
        assertThat(verifies(VECTOR.replace("HelloWorld", "helloWorld"))).isFalse();
    }

    @Test
    void lengthsAreInBytes() {
        assertThat(new String(DsseEnvelope.around("é", "€".getBytes(UTF_8)).signedBytes(), UTF_8))
                .isEqualTo("DSSEv1 2 é 3 €");
    }

    @Test
    void aSignatureOfZerosIsNobodys() throws IOException {
        for (byte[] zeros : List.of(new byte[0], new byte[64], new byte[] {0x30, 6, 2, 1, 0, 2, 1, 0})) {
            assertThat(verifies(VECTOR.replace(SIGNATURE, Base64.getEncoder().encodeToString(zeros))))
                    .isFalse();
        }
    }

    /** An ECDSA signature (r, s) of digest z fits a second key too, whose secret is -d - 2z/r. */
    @Test
    void oneSignatureCountsForOneKeyEvenWhereItFitsTwo() throws Exception {
        DsseEnvelope twice = read(VECTOR.replace("}]", "}, {\"sig\": \"" + SIGNATURE + "\"}]"));
        BigInteger order = curve.getOrder();
        BigInteger r = new BigInteger(1, Base64.getDecoder().decode(SIGNATURE), 0, 32);
        BigInteger z = new BigInteger(1, MessageDigest.getInstance("SHA-256").digest(twice.signedBytes()));
        VerifyingKey second = signer(D.negate()
                        .subtract(z.shiftLeft(1).multiply(r.modInverse(order)))
                        .mod(order))
                .publicHalf();

        assertThat(twice.signersAmong(List.of(second))).containsExactly(second);
        assertThat(twice.signersAmong(List.of(key, second))).containsExactly(key);
    }

    @Test
    void aFurtherSignatureKeepsAllThatWasThere() throws Exception {
        SigningKey second = TestKeys.signer(TestKeys.ED25519.pair(1));
        String annotated = VECTOR.replace("[{", "[{\"cert\": \"kept\", ").replace("]}", "], \"note\": \"also kept\"}");
        String signed = read(annotated).signedBy(second).toJson();

        assertThat(signed).contains("\"cert\": \"kept\"", "\"note\": \"also kept\"", SIGNATURE);
        assertThat(read(signed).signersAmong(List.of(key, second.publicHalf()))).hasSize(2);
    }
}
