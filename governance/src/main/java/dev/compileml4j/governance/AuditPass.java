package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.governance.audit.ArtifactShelf;
import dev.compileml4j.governance.audit.AuditCounts;
import dev.compileml4j.governance.audit.ChainAudit;
import dev.compileml4j.governance.audit.LinePlace;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.governance.scan.EvidenceCode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** One run over a log: its bare payloads, its chain, and the hashes that it should hold. */
final class AuditPass {
    private final AuditOptions options;
    private final ArtifactShelf shelf;
    private final Consumer<LogDifference> onDifference;
    private final AuditCounts counts = new AuditCounts();
    private long differing;

    AuditPass(AuditOptions options, ArtifactShelf shelf, Consumer<LogDifference> onDifference) {
        this.options = options;
        this.shelf = shelf;
        this.onDifference = onDifference;
    }

    AuditResult run(LogReader log) {
        LogReader.Entry opening = log.peek();
        PayloadPass payloads = new PayloadPass(shelf, options.topK(), log, counts, options.naming(), this::report);
        payloads.run(options.inputs());
        boolean chained = log.peek() != null;
        List<Problem> warnings = new ArrayList<>(chained ? List.of() : payloads.warnings());
        if (chained && opening != null && counts.decisions() > 0) {
            String subject = counts.decisions() == 1
                    ? "the line was"
                    : "this line and the " + (counts.decisions() - 1) + " after it were";
            report(new LogDifference(
                    LinePlace.of(opening), List.of(subject + " inserted before the chain, with no link to it")));
        } else if (!chained && options.after().isPresent()) {
            reportUnplaced(Sentence.of("no line follows the one that ")
                    .then(Setting.AFTER)
                    .then(" names: the log has no chain")
                    .text(options.naming()));
        }

        Set<String> unseen = new LinkedHashSet<>(options.included());
        ChainAudit chain = new ChainAudit(
                shelf,
                options.after(),
                counts,
                options.naming(),
                (place, problems) -> report(new LogDifference(place, problems)));
        chain.run(log, unseen::remove);
        // The first line is tied to that one, so it is vouched for too.
        options.after().ifPresent(unseen::remove);
        unseen.forEach(
                hash -> reportUnplaced(
                        "no line has the hash " + hash
                                + ": that line was removed, or the log was rewritten from some line up to it, or it is of another log"));

        if (counts.decisions() == 0) {
            warnings.add(Problem.of(EvidenceCode.EMPTY_LOG, "The log holds no decisions, so nothing was audited"));
        }
        return new AuditResult(
                shelf.only().map(only -> only.artifact().hash()).orElse(counts.latestArtifact()),
                counts.byArtifact(),
                counts.shadowByArtifact(),
                chained || shelf.only().isEmpty(),
                counts.decisions(),
                counts.withReasons(),
                counts.withContributions(),
                counts.replayed(),
                counts.shadow(),
                differing,
                chain.first(),
                chain.last(),
                payloads.brokenFeed(),
                List.copyOf(warnings),
                warnings.stream()
                        .map(warning -> warning.message(options.naming()))
                        .toList());
    }

    private void reportUnplaced(String problem) {
        report(new LogDifference(OptionalLong.empty(), OptionalLong.empty(), List.of(problem)));
    }

    private void report(LogDifference difference) {
        differing++;
        onDifference.accept(difference);
    }
}
