package dev.compileml4j.cli;

import static java.util.Objects.requireNonNullElse;

import dev.compileml4j.runtime.Approval;
import dev.compileml4j.runtime.TrustedKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** For every command that can refuse an artifact that is not approved. */
final class ApprovalOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--expect",
            paramLabel = "HASH",
            description = "Refuse an artifact with any other hash. Repeat it to allow several.")
    List<String> hashes = new ArrayList<>();

    @Option(
            names = "--trust",
            paramLabel = "KEY",
            description = "Refuse an artifact that this public key (PEM) has not signed. Repeat it for each approver.")
    List<Path> keyFiles = new ArrayList<>();

    @Option(
            names = "--min-signatures",
            paramLabel = "N",
            description = "How many of the trusted keys must have signed. Default: all of them.")
    @Nullable
    Integer minSignatures;

    Approval approval() throws IOException {
        if (minSignatures != null && keyFiles.isEmpty()) {
            throw new ParameterException(command.commandLine(), "--min-signatures needs --trust");
        }
        List<TrustedKey> keys = new ArrayList<>();
        for (Path file : keyFiles) {
            keys.add(TrustedKey.read(file));
        }
        try {
            Approval approval =
                    hashes.isEmpty() ? Approval.none() : Approval.none().withExpectedHashes(hashes);
            return keys.isEmpty()
                    ? approval
                    : approval.withTrustedKeys(keys, requireNonNullElse(minSignatures, keys.size()));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), String.valueOf(e.getMessage()), e);
        }
    }
}
