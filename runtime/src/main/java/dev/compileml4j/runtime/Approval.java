package dev.compileml4j.runtime;

import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.signature.ApprovalStatement;
import dev.compileml4j.runtime.signature.DsseEnvelope;
import dev.compileml4j.runtime.signature.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What an artifact must show before it runs: one of some hashes, signatures from enough trusted keys, or both. Its own
 * hash proves only that it is whole, since anyone can edit it and hash it again. An approval is immutable.
 *
 * <pre>{@code
 * List<TrustedKey> keys = List.of(TrustedKey.read(risk), TrustedKey.read(validation), TrustedKey.read(audit));
 * Approval twoOfThree = Approval.none().withTrustedKeys(keys, 2);
 * Decider decider = Decider.load(Path.of("decision.json"), twoOfThree);
 * }</pre>
 */
public final class Approval {
    private static final Approval NONE = new Approval(List.of(), List.of(), 0);
    private static final int HASH_DIGITS = 64;

    private final List<String> hashes;
    private final List<TrustedKey> keys;
    private final int required;

    private Approval(List<String> hashes, List<TrustedKey> keys, int required) {
        this.hashes = hashes;
        this.keys = keys;
        this.required = required;
    }

    /** Requires nothing: any sound artifact passes. */
    public static Approval none() {
        return NONE;
    }

    /** Where an artifact's signatures are kept: beside it, with {@code .dsse} added to its name. */
    public static Path signaturesOf(Path artifact) {
        return artifact.resolveSibling(artifact.getFileName() + ".dsse");
    }

    /**
     * Requires the {@link Artifact#hash} to be one of these, in place of any that were given before.
     *
     * @throws IllegalArgumentException if there is none, or one is not all 64 hex digits, in either case
     */
    public Approval withExpectedHashes(Collection<String> anyOf) {
        if (anyOf.isEmpty()) {
            throw new IllegalArgumentException("the list of expected hashes is empty");
        }
        return new Approval(anyOf.stream().map(Approval::wholeHash).distinct().toList(), keys, required);
    }

    private static String wholeHash(String given) {
        if (given.length() != HASH_DIGITS) {
            throw new IllegalArgumentException("an expected hash needs all " + HASH_DIGITS + " of its hex digits and"
                    + " nothing else, but '" + given + "' has " + given.length() + " characters");
        }
        if (!given.matches("[0-9a-fA-F]+")) {
            throw new IllegalArgumentException("an expected hash has only hex digits, unlike '" + given + "'");
        }
        return given.toLowerCase(Locale.ROOT);
    }

    /**
     * Requires signatures from at least {@code required} of these keys, in place of any that were given before.
     *
     * @throws IllegalArgumentException if a key is there twice, or the count is not from 1 to the number of keys
     */
    public Approval withTrustedKeys(Collection<TrustedKey> trusted, int required) {
        List<TrustedKey> listed = List.copyOf(trusted);
        if (listed.isEmpty()) {
            throw new IllegalArgumentException("the list of trusted keys is empty");
        }
        for (int at = 0; at < listed.size(); at++) {
            for (TrustedKey earlier : listed.subList(0, at)) {
                // Dropping the copy would quietly leave fewer approvers than the caller believes there are.
                if (earlier.key().sharesSecretWith(listed.get(at).key())) {
                    throw new IllegalArgumentException(
                            earlier + " and " + listed.get(at) + " are the same key, which can count only once");
                }
            }
        }
        if (required < 1 || required > listed.size()) {
            throw new IllegalArgumentException("the number of signatures required must be from 1 to the number of"
                    + " trusted keys, which is " + listed.size() + ", not " + required);
        }
        return new Approval(hashes, listed, required);
    }

    /** How many trusted keys must have signed. At 0, no envelope is read. */
    public int requiredSignatures() {
        return required;
    }

    /**
     * Checks an artifact against the signatures in a file, such as {@link #signaturesOf}.
     *
     * @return the trusted keys that have signed it
     * @throws ArtifactException if it is not approved, as when signatures are required and there is no such file
     */
    public List<TrustedKey> check(Artifact artifact, Path envelope) throws IOException {
        checkHash(artifact);
        if (required == 0) {
            return List.of();
        }
        if (Files.notExists(envelope)) {
            throw refuse("it needs signatures, and there is no file " + envelope);
        }
        if (Files.isDirectory(envelope)) {
            throw refuse(envelope + " is a folder, not an envelope of signatures");
        }
        try (InputStream in = Files.newInputStream(envelope)) {
            return signers(artifact, in, envelope.toString());
        }
    }

    /**
     * Like {@link #check(Artifact, Path)}, from a stream such as a classpath resource. The stream stays open.
     *
     * @throws ArtifactException if it is not approved
     */
    public List<TrustedKey> check(Artifact artifact, InputStream envelope) throws IOException {
        checkHash(artifact);
        return required == 0 ? List.of() : signers(artifact, envelope, "the envelope");
    }

    /**
     * Checks an artifact that comes with no signatures, so only its hash can approve it.
     *
     * @throws ArtifactException if its hash is not expected, or signatures are required
     */
    public void check(Artifact artifact) {
        checkHash(artifact);
        if (required > 0) {
            throw refuse("it needs signatures, and came with none");
        }
    }

    private void checkHash(Artifact artifact) {
        if (!hashes.isEmpty() && !hashes.contains(artifact.hash())) {
            throw refuse("its hash is " + artifact.hash() + ", not the expected " + String.join(" or ", hashes));
        }
    }

    private List<TrustedKey> signers(Artifact artifact, InputStream in, String source) throws IOException {
        DsseEnvelope envelope;
        List<String> approved;
        try {
            envelope = DsseEnvelope.read(in);
            approved = ApprovalStatement.hashesIn(envelope);
        } catch (JsonException e) {
            throw refuse(source + " is not an envelope of approvals: " + e.getMessage());
        }
        if (!approved.contains(artifact.hash())) {
            throw refuse("its hash is " + artifact.hash() + ", but " + source + " is for another artifact, "
                    + approved.get(0) + ". Was it changed or replaced after it was signed?");
        }
        List<VerifyingKey> signed =
                envelope.signersAmong(keys.stream().map(TrustedKey::key).toList());
        List<TrustedKey> signers =
                keys.stream().filter(key -> signed.contains(key.key())).toList();
        if (signers.size() < required) {
            throw refuse(shortfall(signers, envelope.signatureCount(), source));
        }
        return signers;
    }

    private String shortfall(List<TrustedKey> signers, int signatures, String source) {
        List<TrustedKey> absent =
                keys.stream().filter(key -> !signers.contains(key)).toList();
        int others = signatures - signers.size();
        return "it needs " + required + (required == 1 ? " trusted signature" : " trusted signatures") + ", and has "
                + (signers.isEmpty() ? "none" : signers.size() + ", by " + names(signers))
                + ". Not signed by " + names(absent)
                + (others == 0 ? "" : ". Untrusted, repeated or damaged signatures in " + source + ": " + others);
    }

    private static String names(List<TrustedKey> keys) {
        return keys.stream().map(TrustedKey::toString).collect(Collectors.joining(", "));
    }

    private static ArtifactException refuse(String cause) {
        return new ArtifactException("not approved: " + cause);
    }

    @Override
    public String toString() {
        return "Approval[" + (hashes.isEmpty() ? "any hash" : String.join(" or ", hashes))
                + (required == 0 ? "" : ", signed by " + required + " of " + names(keys)) + "]";
    }
}
