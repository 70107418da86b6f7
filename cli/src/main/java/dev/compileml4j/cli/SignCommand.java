package dev.compileml4j.cli;

import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.signature.ApprovalStatement;
import dev.compileml4j.runtime.signature.DsseEnvelope;
import dev.compileml4j.runtime.signature.Pem;
import dev.compileml4j.runtime.signature.SigningKey;
import dev.compileml4j.runtime.signature.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.InvalidKeyException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Approve an artifact, with a signature in a file beside it.",
        sortOptions = false,
        footer = {
            "",
            "The artifact is not changed. Each signer adds to the same file, which is a DSSE envelope.",
            "",
            "Examples:",
            "  openssl genpkey -algorithm ed25519 -out risk.key",
            "  openssl pkey -in risk.key -pubout -out risk.pub",
            "  compileml sign decision.json --key risk.key",
            "  openssl pkey -in with-passphrase.key | compileml sign decision.json --key -"
        })
final class SignCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to approve.")
    Path artifactFile;

    @Option(
            names = "--key",
            required = true,
            paramLabel = "FILE",
            description = "Your private key (PEM): Ed25519, EC P-256 or P-384, or RSA. - is standard input.")
    Path keyFile;

    @Option(names = "--expect", paramLabel = "HASH", description = "Sign only if this is the hash that you reviewed.")
    @Nullable
    String reviewedHash;

    @Option(names = "--signatures", paramLabel = "FILE", description = "The envelope. Default: ARTIFACT.dsse.")
    @Nullable
    Path signatures;

    @Override
    int run() throws IOException {
        Path file = requireNonNullElse(signatures, Approval.signaturesOf(artifactFile));
        require(!Console.isStandardOutput(file), "--signatures needs a file, which later signers add to");
        List<String> reviewed = reviewedHash == null ? List.of() : List.of(reviewedHash);
        Approval approval = reviewed.isEmpty()
                ? Approval.none()
                : checked(() -> Approval.none().withExpectedHashes(reviewed));
        String hash = Artifact.load(artifactFile, approval).hash();
        SigningKey key = key();
        EnvelopeLock lock = EnvelopeLock.take(file);
        try (lock) {
            sign(hash, key, file);
        } catch (JsonException e) {
            throw new IOException(file + ": cannot take the signature, and is left as it was: " + e.getMessage(), e);
        }
        return 0;
    }

    private void sign(String hash, SigningKey key, Path file) throws IOException {
        VerifyingKey signer = key.publicHalf();
        String who = signer.kind() + " key " + signer.id();
        DsseEnvelope envelope = Files.exists(file) ? stored(file, hash) : ApprovalStatement.about(hash);
        if (!envelope.signersAmong(List.of(signer)).isEmpty()) {
            console.note(file + " already has a signature by " + who + ". Nothing was added");
            return;
        }
        DsseEnvelope signed = envelope.signedBy(key);
        console.write(file, List.of(artifactFile, keyFile), signed.toJson());
        int count = signed.signatureCount();
        console.note("Signed artifact " + hash + "\nwith " + who + ".\n" + file + " now has " + count
                + (count == 1 ? " signature" : " signatures"));
    }

    private DsseEnvelope stored(Path file, String hash) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException(file + ": is not a file that can hold signatures");
        }
        DsseEnvelope envelope;
        try (InputStream in = Files.newInputStream(file)) {
            envelope = DsseEnvelope.read(in);
        }
        List<String> approved = ApprovalStatement.hashesIn(envelope);
        if (!approved.contains(hash)) {
            throw new IOException(file + ": holds the signatures of another artifact, " + approved.get(0)
                    + ". Move it to where that artifact is kept, or delete it, and sign again");
        }
        // A signature covers the whole statement, so one that also lists a second artifact would approve that too.
        if (!envelope.saysTheSameAs(ApprovalStatement.about(hash))) {
            throw new IOException(file + ": its statement is not the plain approval of this one artifact, so a"
                    + " signature could vouch for more than you have seen. Move it away, and sign again");
        }
        return envelope;
    }

    private SigningKey key() throws IOException {
        boolean piped = keyFile.toString().equals("-");
        String source = piped ? "standard input" : keyFile.toString();
        try {
            return SigningKey.parse(piped ? Pem.text(System.in, source) : Pem.text(keyFile));
        } catch (SigningKey.LockedKeyException e) {
            throw new IOException(
                    source + ": " + e.getMessage() + ". Let OpenSSL ask for it, and pass the key on without saving it:"
                            + "\n  openssl pkey -in " + (piped ? "KEY" : keyFile) + " | compileml sign " + artifactFile
                            + " --key -" + (reviewedHash == null ? "" : " --expect " + reviewedHash)
                            + (signatures == null ? "" : " --signatures " + signatures),
                    e);
        } catch (InvalidKeyException e) {
            throw new IOException(source + ": " + e.getMessage(), e);
        }
    }
}
