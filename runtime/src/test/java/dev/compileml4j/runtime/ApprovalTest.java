package dev.compileml4j.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.compileml4j.runtime.signature.ApprovalStatement;
import dev.compileml4j.runtime.signature.DsseEnvelope;
import dev.compileml4j.runtime.signature.TestKeys;
import dev.compileml4j.testkit.Repository;
import dev.compileml4j.testkit.TestJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.ECFieldFp;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApprovalTest {
    private static final Artifact ARTIFACT = Documents.edited(document -> {});
    private static final Artifact REHASHED = Documents.edited(Documents.setting("model", "base_micro", "1"));

    private static KeyPair risk;
    private static KeyPair validation;
    private static KeyPair audit;
    private static KeyPair stranger;

    private Path file;
    private Path envelope;

    @BeforeAll
    static void makeKeys() throws GeneralSecurityException {
        risk = TestKeys.ED25519.pair(1);
        validation = TestKeys.P256.pair(2);
        audit = TestKeys.RSA.pair(3);
        stranger = TestKeys.ED25519.pair(4);
    }

    @BeforeEach
    void saveTheArtifact(@TempDir Path folder) throws IOException {
        file = folder.resolve("decision.json");
        envelope = folder.resolve("decision.json.dsse");
        ARTIFACT.save(file);
    }

    private void sign(KeyPair... signers) throws Exception {
        sign(ApprovalStatement.about(ARTIFACT.hash()), signers);
    }

    private void sign(DsseEnvelope unsigned, KeyPair... signers) throws Exception {
        DsseEnvelope signed = unsigned;
        for (KeyPair signer : signers) {
            signed = signed.signedBy(TestKeys.signer(signer));
        }
        Files.writeString(envelope, signed.toJson());
    }

    private void editEnvelope(Consumer<ObjectNode> change) throws IOException {
        ObjectNode json = (ObjectNode) TestJson.parse(Files.readString(envelope));
        change.accept(json);
        Files.writeString(envelope, json.toString());
    }

    /** Changes the statement's text, and keeps any signatures. */
    private static Consumer<ObjectNode> statement(String from, String to) {
        return json -> {
            String text =
                    new String(Base64.getDecoder().decode(json.get("payload").asText()), UTF_8);
            assertThat(text).contains(from);
            json.put(
                    "payload",
                    Base64.getEncoder().encodeToString(text.replace(from, to).getBytes(UTF_8)));
        };
    }

    private void signAfter(Consumer<ObjectNode> change) throws Exception {
        sign();
        editEnvelope(change);
        sign(DsseEnvelope.read(stream()), risk);
    }

    private InputStream stream() throws IOException {
        return new ByteArrayInputStream(Files.readAllBytes(envelope));
    }

    private static Approval trusting(int required, KeyPair... keys) {
        List<TrustedKey> trusted =
                Stream.of(keys).map(pair -> TrustedKey.of(pair.getPublic())).toList();
        return Approval.none().withTrustedKeys(trusted, required);
    }

    /** Every way into the library refuses it, for the same cause. */
    private void assertRefused(Approval approval, String... words) {
        assertThatThrownBy(() -> Artifact.load(file, approval))
                .isInstanceOf(ArtifactException.class)
                .hasMessageStartingWith(file + ": not approved: ")
                .hasMessageContainingAll(words);
        assertThatThrownBy(() -> Decider.load(file, approval))
                .isInstanceOf(ArtifactException.class)
                .hasMessageContainingAll(words);
        if (Files.isRegularFile(envelope)) {
            assertThatThrownBy(() -> approval.check(Artifact.load(file), stream()))
                    .isInstanceOf(ArtifactException.class)
                    .hasMessageContainingAll(words);
        }
    }

    @Test
    void noApprovalReadsNoEnvelope() throws IOException {
        Files.writeString(envelope, "not JSON");
        assertThat(Artifact.load(file, Approval.none())).isEqualTo(ARTIFACT);
        assertThat(Approval.signaturesOf(file)).isEqualTo(envelope);
        assertThat(Approval.signaturesOf(Path.of("a.json"))).isEqualTo(Path.of("a.json.dsse"));
    }

    @Test
    void anExpectedHashAdmitsThatArtifactOnly() throws IOException {
        Approval either = Approval.none().withExpectedHashes(List.of("0".repeat(64), ARTIFACT.hash()));
        assertThat(Decider.load(file, ARTIFACT.hash().toUpperCase(Locale.ROOT)).artifact())
                .isEqualTo(ARTIFACT);
        assertThat(Artifact.load(file, either)).isEqualTo(ARTIFACT);

        REHASHED.save(file);
        assertRefused(either, "its hash is " + REHASHED.hash(), "or " + ARTIFACT.hash());
        assertThatThrownBy(() -> Decider.load(file, ARTIFACT.hash())).isInstanceOf(ArtifactException.class);
        assertThatThrownBy(() -> either.check(REHASHED)).isInstanceOf(ArtifactException.class);
    }

    @Test
    void aRequirementThatWouldAdmitTooMuchIsAnError() {
        String hash = ARTIFACT.hash();
        for (String given :
                List.of("", hash.substring(0, 63), hash + "\n", "sha256:" + hash, "g" + hash.substring(1))) {
            assertThatIllegalArgumentException().isThrownBy(() -> Decider.load(file, given));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> Approval.none().withExpectedHashes(List.of()));
        assertThatIllegalArgumentException().isThrownBy(() -> trusting(0));
        assertThatIllegalArgumentException().isThrownBy(() -> trusting(0, risk));
        assertThatIllegalArgumentException().isThrownBy(() -> trusting(2, risk));
    }

    @Test
    void everySetOfSignersMeetsExactlyTheThresholdsThatItShould() throws Exception {
        List<KeyPair> approvers = List.of(risk, validation, audit);
        for (int set = 0; set < 8; set++) {
            List<KeyPair> signers = new ArrayList<>(List.of(stranger));
            for (int approver = 0; approver < 3; approver++) {
                if (((set >> approver) & 1) == 1) {
                    signers.add(approvers.get(approver));
                }
            }
            sign(signers.toArray(KeyPair[]::new));
            for (int required = 1; required <= 3; required++) {
                Approval approval = trusting(required, risk, validation, audit);
                if (Integer.bitCount(set) < required) {
                    assertRefused(approval, "it needs " + required);
                } else {
                    assertThat(Decider.load(file, approval).artifact()).isEqualTo(ARTIFACT);
                    assertThat(approval.check(ARTIFACT, stream()))
                            .isEqualTo(signers.stream()
                                    .skip(1)
                                    .map(pair -> TrustedKey.of(pair.getPublic()))
                                    .toList());
                }
            }
        }
    }

    @Test
    void aRehashedArtifactIsRefusedEvenIfTheStatementIsChangedToFit() throws Exception {
        sign(risk);
        REHASHED.save(file);
        assertRefused(trusting(1, risk), "is for another artifact, " + ARTIFACT.hash());

        editEnvelope(statement(ARTIFACT.hash(), REHASHED.hash()));
        assertRefused(trusting(1, risk), "and has none");
    }

    @Test
    void aKeyidNeitherAdmitsNorExcludes() throws Exception {
        String trustedId = TrustedKey.of(risk.getPublic()).id();
        sign(stranger);
        editEnvelope(json -> ((ObjectNode) json.at("/signatures/0")).put("keyid", trustedId));
        assertRefused(trusting(1, risk), "and has none", "Not signed by Ed25519 key " + trustedId);
        assertThat(Artifact.load(file, trusting(1, stranger))).isEqualTo(ARTIFACT);
    }

    /** ECDSA gives other bytes each time, so the two signatures cannot be told to be one key's by comparing them. */
    @Test
    void aKeyThatSignedTwiceCountsOnce() throws Exception {
        sign(validation, validation);
        String otherId = TrustedKey.of(risk.getPublic()).id();
        editEnvelope(json -> ((ObjectNode) json.at("/signatures/1")).put("keyid", otherId));
        assertRefused(trusting(2, risk, validation), "it needs 2 trusted signatures, and has 1");
    }

    @Test
    void oneSecretCannotBeTrustedTwice() throws GeneralSecurityException {
        ECPublicKey ec = (ECPublicKey) validation.getPublic();
        BigInteger prime = ((ECFieldFp) ec.getParams().getCurve().getField()).getP();
        ECPoint negative =
                new ECPoint(ec.getW().getAffineX(), prime.subtract(ec.getW().getAffineY()));
        BigInteger modulus = ((RSAPublicKey) audit.getPublic()).getModulus();
        List<TrustedKey> twins = List.of(
                TrustedKey.parse(TestKeys.pem(risk.getPublic())),
                TrustedKey.of(
                        KeyFactory.getInstance("EC").generatePublic(new ECPublicKeySpec(negative, ec.getParams()))),
                TrustedKey.of(KeyFactory.getInstance("RSA")
                        .generatePublic(new RSAPublicKeySpec(modulus, BigInteger.valueOf(17)))));
        for (TrustedKey twin : twins) {
            List<TrustedKey> keys = Stream.concat(
                            Stream.of(risk, validation, audit).map(pair -> TrustedKey.of(pair.getPublic())),
                            Stream.of(twin))
                    .toList();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Approval.none().withTrustedKeys(keys, 2))
                    .withMessageContaining("are the same key");
        }
    }

    @Test
    void aHashAndKeysMustBothHold() throws Exception {
        sign(risk);
        assertRefused(trusting(1, risk).withExpectedHashes(List.of(REHASHED.hash())), "not the expected");
        assertRefused(trusting(1, audit).withExpectedHashes(List.of(ARTIFACT.hash())), "and has none");
    }

    @Test
    void whatATrustedKeySignedForAnotherPurposeApprovesNothing() throws Exception {
        signAfter(json -> json.put("payloadType", "application/json"));
        assertRefused(trusting(1, risk), "payloadType");
        signAfter(statement("urn:compileml4j:approval:v1", "https://slsa.dev/provenance/v1"));
        assertRefused(trusting(1, risk), "predicateType");
        signAfter(statement("Statement/v1", "Statement/v0.1"));
        assertRefused(trusting(1, risk), "_type");
        signAfter(statement("sha256", "md5"));
        assertRefused(trusting(1, risk), "no sha256 digest");
        signAfter(statement(ARTIFACT.hash(), ARTIFACT.hash().substring(0, 32)));
        assertRefused(trusting(1, risk), "64 lower-case hex digits");
        signAfter(statement("\"predicate\":", "\"subject\":"));
        assertRefused(trusting(1, risk), "appears twice");
    }

    @Test
    void anotherToolsStatementMayHaveMoreSubjectsAndFields() throws Exception {
        signAfter(statement("\"subject\":[", "\"note\":1,\"subject\":[{\"digest\":{\"gitCommit\":\"ab\"}},"));
        assertThat(Artifact.load(file, trusting(1, risk))).isEqualTo(ARTIFACT);
    }

    @Test
    void anAbsentOrUnsoundEnvelopeIsRefused() throws Exception {
        Approval approval = trusting(1, risk);
        assertRefused(approval, "there is no file " + envelope);
        assertThatThrownBy(() -> approval.check(ARTIFACT)).hasMessageContaining("came with none");
        Files.createDirectory(envelope);
        assertRefused(approval, "is a folder");
        Files.delete(envelope);

        sign(risk);
        String whole = Files.readString(envelope).strip();
        for (int length = 0; length < whole.length(); length += 7) {
            Files.writeString(envelope, whole.substring(0, length));
            assertRefused(approval, "is not an envelope of approvals");
        }
        Files.writeString(envelope, whole.replace("\"sig\": \"", "\"sig\": \"*"));
        assertRefused(approval, "signatures[0].sig: is not base64");
    }

    @Test
    void theLimitsAreAMebibyteAndAHundredSignatures() throws Exception {
        Approval approval = trusting(1, risk);
        sign(risk);
        String whole = Files.readString(envelope);
        Files.writeString(envelope, whole + " ".repeat((1 << 20) - whole.length()));
        assertThat(Artifact.load(file, approval)).isEqualTo(ARTIFACT);
        Files.writeString(envelope, Files.readString(envelope) + " ");
        assertRefused(approval, "limit of 1 MiB");

        Consumer<ObjectNode> oneMore =
                json -> ((ArrayNode) json.get("signatures")).addObject().put("sig", "");
        for (int count = 1; count < 100; count++) {
            editEnvelope(oneMore);
        }
        assertThat(Artifact.load(file, approval)).isEqualTo(ARTIFACT);
        editEnvelope(oneMore);
        assertRefused(approval, "at most 100");
    }

    /** The files are never regenerated, and their private keys were not kept. */
    @Test
    void aStoredEnvelopeVerifiesAndCanTakeAFurtherSignature() throws IOException {
        Path stored = Repository.fixture("compatibility/signed/decision.json");
        List<TrustedKey> keys = new ArrayList<>();
        for (String kind : List.of("ed25519", "p256", "p384", "rsa")) {
            keys.add(TrustedKey.read(stored.resolveSibling(kind + ".pub")));
        }
        Artifact artifact = Artifact.load(stored, Approval.none().withTrustedKeys(keys, 4));
        try (InputStream in = Files.newInputStream(Approval.signaturesOf(stored))) {
            assertThat(DsseEnvelope.read(in).saysTheSameAs(ApprovalStatement.about(artifact.hash())))
                    .isTrue();
        }
    }
}
