package dev.compileml4j.spark;

import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.TrustedKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line's flags for approval. The keys are the driver's own files, and not beside the artifact. */
final class JobApprovalOptions {
    @Option(
            names = "--expect",
            paramLabel = "HASH",
            description = "Refuse an artifact with any other hash. Repeat it to allow several.")
    List<String> hashes = new ArrayList<>();

    @Option(
            names = "--trust",
            paramLabel = "KEY",
            description = "Refuse an artifact that this public key, a PEM file on the driver, has not signed. Repeat it"
                    + " for each approver.")
    List<Path> keyFiles = new ArrayList<>();

    @Option(
            names = "--min-signatures",
            paramLabel = "N",
            description = "How many of the trusted keys must have signed. Default: all of them.")
    @Nullable
    Integer minSignatures;

    /** Throws an {@link IllegalArgumentException} for wrong usage. */
    Approval approval() throws IOException {
        if (minSignatures != null && keyFiles.isEmpty()) {
            throw new IllegalArgumentException("--min-signatures needs --trust");
        }
        List<TrustedKey> keys = new ArrayList<>();
        for (Path file : keyFiles) {
            if (Files.notExists(file)) {
                throw new IOException(file + ": the driver has no such file");
            }
            keys.add(TrustedKey.read(file));
        }
        Approval approval = hashes.isEmpty() ? Approval.none() : Approval.none().withExpectedHashes(hashes);
        return keys.isEmpty()
                ? approval
                : approval.withTrustedKeys(keys, requireNonNullElse(minSignatures, keys.size()));
    }
}
