package dev.compileml4j.cli;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.governance.Audit;
import dev.compileml4j.governance.Auditor;
import dev.compileml4j.runtime.Decider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Replay a log of decisions, check its chain, and name each line that differs.",
        customSynopsis = "compileml audit [ARTIFACT_OR_FOLDER] --decisions FILE [OPTIONS]",
        sortOptions = false,
        footer = {
            "",
            "Prints JSON. Exit code 1 means that something differs, or that the log is empty.",
            "",
            "Examples:",
            "  compileml audit --decisions decision-log.jsonl",
            "  compileml audit models/ --decisions decision-log.jsonl --includes HASH",
            "  compileml audit decision.json --decisions payloads.jsonl.gz --data book.csv"
        })
final class AuditCommand extends Subcommand {
    @Parameters(
            paramLabel = "ARTIFACT",
            arity = "0..1",
            description = "The artifact that made the decisions, or a folder of them. Default: the copies that the"
                    + " log keeps, in FILE.artifacts.")
    @Nullable
    Path artifact;

    @Option(
            names = "--decisions",
            paramLabel = "FILE",
            required = true,
            description = "The log, whose rotated files are read too; - is standard input.")
    Path decisions;

    @Option(
            names = "--after",
            paramLabel = "HASH",
            description = "The hash of the line before the first, if earlier files were archived.")
    @Nullable
    String after;

    @Option(
            names = "--includes",
            paramLabel = "HASH",
            split = ",",
            description = "Hashes of lines, noted earlier, that must be in the log. Each proves it up to that line.")
    List<String> includes = new ArrayList<>();

    @Option(
            names = {"--data", "--csv"},
            paramLabel = "FILE",
            description = "For bare payloads: the inputs, in the log's order, to decide again.")
    @Nullable
    Path data;

    @Option(
            names = "--top-k",
            paramLabel = "K",
            description = "For bare payloads: the reasons that they have on each side. Default: the artifact's.")
    @Nullable
    Integer topK;

    @Mixin
    ResultOption out = new ResultOption();

    @Mixin
    EncodedOption encoded = new EncodedOption();

    @Mixin
    TableOptions tableOptions = new TableOptions(this);

    @Override
    int run() throws IOException {
        require(topK == null || topK >= 0, "--top-k cannot be negative");
        require(!decisions.equals(data), "--decisions and --data cannot be the same input");
        require(data != null || !encoded.given, "--encoded needs --data");
        Auditor ofArtifacts = ofArtifacts();
        Auditor auditor = checked(() -> withOptions(ofArtifacts));
        Audit audit;
        try (OutputFile result = console.output(out.path, LogEvidence.with(inputs(), decisions, out.path))) {
            audit = (data == null ? auditor : auditor.replaying(encoded.applyTo(tableOptions.source(data))))
                    .auditToJson(decisions, result::write);
            result.commit();
        }
        audit.warnings().forEach(console::warning);
        console.note(String.format(
                Locale.ROOT,
                "%sdecisions audited: %,d; differences: %,d",
                audit.passed() ? "" : "error: ",
                audit.decisions(),
                audit.differing()));
        if (audit.passed() && audit.lastHash().isPresent()) {
            console.note("The chain ends at seq " + audit.lastSeq().orElseThrow()
                    + ". Keep last_hash somewhere else: with --includes, a later audit can then show that nothing up"
                    + " to here was cut off or rewritten");
        }
        BrokenFeedNote.print(audit.brokenFeed(), console);
        return audit.passed() ? 0 : Failures.REFUSED;
    }

    private Auditor ofArtifacts() throws IOException {
        if (artifact == null) {
            return Auditor.ofKeptArtifacts();
        }
        return Files.isDirectory(artifact) ? Auditor.ofFolder(artifact) : Auditor.of(Decider.load(artifact));
    }

    private Auditor withOptions(Auditor plain) {
        Auditor auditor = plain.naming(Flags::spell).including(includes);
        auditor = after == null ? auditor : auditor.after(after);
        return topK == null ? auditor : auditor.withTopK(topK);
    }
}
