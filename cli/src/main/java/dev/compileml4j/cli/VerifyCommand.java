package dev.compileml4j.cli;

import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.ArtifactException;
import dev.compileml4j.runtime.TrustedKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Check an artifact's hash and structure, and that it is approved.",
        sortOptions = false,
        footer = {
            "",
            "Prints OK and the hash, or the cause with exit code 1. Without --expect or --trust, OK says only",
            "that the artifact is whole: anyone can edit one and hash it again.",
            "",
            "Examples:",
            "  compileml verify decision.json",
            "  compileml verify decision.json --expect \"$APPROVED_HASH\"",
            "  compileml verify decision.json --trust risk.pub --trust audit.pub --min-signatures 1"
        })
final class VerifyCommand extends Subcommand {
    @Parameters(paramLabel = "ARTIFACT", description = "The artifact to check.")
    Path artifactFile;

    @Mixin
    ApprovalOptions approvalOptions = new ApprovalOptions();

    @Option(names = "--signatures", paramLabel = "FILE", description = "The envelope. Default: ARTIFACT.dsse.")
    @Nullable
    Path signatures;

    @Override
    int run() throws IOException {
        Approval approval = approvalOptions.approval();
        require(signatures == null || approval.requiredSignatures() > 0, "--signatures needs --trust");
        Path envelope = requireNonNullElse(signatures, Approval.signaturesOf(artifactFile));
        Artifact artifact = Artifact.load(artifactFile);
        for (TrustedKey signer : signers(approval, artifact, envelope)) {
            console.note("Signed by " + signer + ", key " + signer.id());
        }
        if (approval.requiredSignatures() == 0 && Files.exists(envelope)) {
            console.note("The signatures in " + envelope + " were not checked. To check them, give --trust");
        }
        console.print("OK " + artifact.hash() + "\n");
        return 0;
    }

    /** A pipeline may check many artifacts, so a refusal names the file, as that of a load does. */
    private List<TrustedKey> signers(Approval approval, Artifact artifact, Path envelope) throws IOException {
        try {
            return approval.check(artifact, envelope);
        } catch (ArtifactException e) {
            throw new ArtifactException(artifactFile + ": " + e.getMessage());
        }
    }
}
