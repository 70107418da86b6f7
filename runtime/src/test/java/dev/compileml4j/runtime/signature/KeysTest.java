package dev.compileml4j.runtime.signature;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyPair;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
    private static final byte[] MESSAGE = "approved".getBytes(UTF_8);

    /** The JDK's private keys do not hold their public half, so it has to be worked out. */
    @ParameterizedTest
    @EnumSource
    void aPrivateKeyGivesThePublicHalfThatWasGeneratedWithIt(TestKeys kind) throws GeneralSecurityException {
        for (int seed = 0; seed < (kind == TestKeys.RSA ? 1 : 6); seed++) {
            KeyPair pair = kind.pair(seed);
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(pair.getPublic().getEncoded());
            assertThat(TestKeys.signer(pair).publicHalf().id())
                    .isEqualTo(HexFormat.of().formatHex(digest));
        }
    }

    @ParameterizedTest
    @EnumSource
    void noDamagedSignatureVerifies(TestKeys kind) throws GeneralSecurityException {
        SigningKey key = TestKeys.signer(kind.pair(0));
        byte[] signature = key.sign(MESSAGE);
        assertThat(key.publicHalf().verifies(MESSAGE, signature)).isTrue();
        assertThat(key.publicHalf().verifies(MESSAGE, Arrays.copyOf(signature, signature.length + 1)))
                .isFalse();
        Random random = new Random(1);
        for (int trial = 0; trial < 20; trial++) {
            assertThat(key.publicHalf().verifies(MESSAGE, damaged(signature, random)))
                    .isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedKeyIsRefusedInWordsOrIsStillAKey(TestKeys kind) throws GeneralSecurityException {
        KeyPair pair = kind.pair(0);
        Random random = new Random(2);
        int refused = 0;
        for (int trial = 0; trial < 30; trial++) {
            String open = TestKeys.pem("PUBLIC KEY", damaged(pair.getPublic().getEncoded(), random));
            String secret =
                    TestKeys.pem("PRIVATE KEY", damaged(pair.getPrivate().getEncoded(), random));
            for (Throwable refusal : Arrays.asList(
                    catchThrowable(() -> VerifyingKey.parse(open).verifies(MESSAGE, new byte[64])),
                    catchThrowable(() -> SigningKey.parse(secret).sign(MESSAGE)))) {
                if (refusal != null) {
                    assertThat(refusal).isInstanceOf(InvalidKeyException.class).hasMessageContaining("key");
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(15);
    }

    /** The points of order 1, 2, 4 and 8, and one past the field, as a key file holds them. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0100000000000000000000000000000000000000000000000000000000000000",
                "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
                "0000000000000000000000000000000000000000000000000000000000000000",
                "0000000000000000000000000000000000000000000000000000000000000080",
                "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
                "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
                "eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"
            })
    void anEd25519KeyThatAnyoneCanSignForIsRefused(String point) {
        String pem = TestKeys.pem("PUBLIC KEY", HexFormat.of().parseHex("302a300506032b6570032100" + point));
        assertThatThrownBy(() -> VerifyingKey.parse(pem)).hasMessageMatching(".*(anyone can sign|damaged).*");
    }

    @Test
    void textAroundAKeyAndWindowsLineEndsDoNoHarm() throws GeneralSecurityException {
        String pem = TestKeys.pem(TestKeys.P256.pair(0).getPublic());
        assertThat(VerifyingKey.parse("\ufeffRisk, 2027\n" + pem.replace("\n", "\r\n") + "the end")
                        .id())
                .isEqualTo(VerifyingKey.parse(pem).id());
    }

    private static byte[] damaged(byte[] bytes, Random random) {
        int at = random.nextInt(bytes.length);
        if (random.nextInt(3) == 0) {
            return Arrays.copyOf(bytes, at);
        }
        byte[] changed = bytes.clone();
        changed[at] ^= (byte) (1 << random.nextInt(8));
        return changed;
    }
}
