package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.governance.audit.LineReplay.LoggedDetail;
import dev.compileml4j.runtime.log.ChainLink;
import dev.compileml4j.runtime.log.LogFields;
import dev.compileml4j.scoring.scan.OrderedWorkers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Audits a log from its first chained line on: each line's link in order, and its decision on any core. */
public final class ChainAudit {
    /** Bounds the memory. The lines of further artifacts that are absent are reported one by one. */
    private static final int MOST_ABSENT = 1000;

    private static final int BATCH_LINES = 256;
    private static final int BATCH_BYTES = 1 << 19;
    private static final int BATCH_ARTIFACTS = 4;

    /** A line with the artifact that it cites, if that was found. */
    private record Citing(LogReader.Entry entry, Optional<Deciders> deciders) {}

    private record Replayed(
            LogReader.Entry entry, boolean hasArtifact, Optional<LoggedDetail> detail, List<String> faults) {}

    private record Absent(LinePlace first, long lines) {}

    private final ArtifactShelf shelf;
    private final AuditCounts counts;
    private final LineFindings findings;
    private final ChainWalk chain;
    private final Map<String, Absent> absent = new HashMap<>();

    /**
     * Starts an audit.
     *
     * @param after the hash of the line before the first, where earlier lines were archived
     * @param report is given each line that differs, with its problems
     */
    public ChainAudit(
            ArtifactShelf shelf,
            Optional<String> after,
            AuditCounts counts,
            Function<Sentence.Mention, String> naming,
            BiConsumer<LinePlace, List<String>> report) {
        this.shelf = shelf;
        this.counts = counts;
        findings = new LineFindings(naming, report);
        chain = new ChainWalk(after, findings);
    }

    /** Reads to the end of the log, and tells {@code onHash} each hash that a line states as its own. */
    public void run(LogReader log, Consumer<String> onHash) {
        try (OrderedWorkers workers = new OrderedWorkers(Runtime.getRuntime().availableProcessors())) {
            while (log.peek() != null) {
                List<Citing> batch = nextBatch(log);
                workers.submit(
                        batch.stream().mapToLong(line -> line.entry().bytes()).sum(), () -> {
                            List<Replayed> replayed =
                                    batch.stream().map(ChainAudit::replay).toList();
                            return () -> replayed.forEach(line -> take(line, onHash));
                        });
            }
            workers.drain();
        }
        chain.finish(log.lastSeqInName());
        absent.forEach(this::reportAbsent);
        findings.reportAll();
    }

    /** A batch keeps its lines and their artifacts in memory, so it has few of either. */
    private List<Citing> nextBatch(LogReader log) {
        List<Citing> batch = new ArrayList<>();
        Set<Deciders> artifacts = new HashSet<>();
        long bytes = 0;
        while (log.peek() != null
                && batch.size() < BATCH_LINES
                && bytes < BATCH_BYTES
                && artifacts.size() < BATCH_ARTIFACTS) {
            LogReader.Entry entry = log.take();
            Optional<Deciders> deciders =
                    entry.chained().flatMap(ChainedEntry::artifactHash).flatMap(shelf::find);
            deciders.ifPresent(artifacts::add);
            bytes += entry.bytes();
            batch.add(new Citing(entry, deciders));
        }
        return batch;
    }

    private static Replayed replay(Citing line) {
        LineFaults faults = new LineFaults();
        Optional<LoggedDetail> detail = line.deciders()
                .flatMap(deciders -> LineReplay.check(line.entry().chained().orElseThrow(), deciders, faults));
        return new Replayed(line.entry(), line.deciders().isPresent(), detail, faults.list());
    }

    private void take(Replayed replayed, Consumer<String> onHash) {
        LinePlace place = LinePlace.of(replayed.entry());
        counts.countLine();
        chain.add(place, replayed.entry().chained());
        replayed.entry().chained().ifPresent(line -> {
            line.link().ifPresent(stated -> onHash.accept(stated.link().hash()));
            if (line.isShadow()) {
                counts.countShadow(line.artifactHash().filter(hash -> replayed.hasArtifact()));
            }
            if (replayed.hasArtifact()) {
                counts.countArtifact(line.artifactHash().orElseThrow());
            } else if (line.artifactHash().isPresent()) {
                addAbsent(LineFaults.brief(line.artifactHash().get()), place);
            } else if (line.members().isPresent()) {
                findings.add(place, List.of(LogFields.ARTIFACT_HASH + ": is missing, or is not a hash"));
            } else if (line.link().isPresent() && line.link().get().intact()) {
                findings.add(place, List.of("the line has its hash, but is not a JSON object in UTF-8"));
            }
        });
        replayed.detail().ifPresent(detail -> {
            counts.countReplayed();
            if (detail != LoggedDetail.SCORE) {
                counts.countExplained(detail == LoggedDetail.CONTRIBUTIONS);
            }
        });
        if (!replayed.faults().isEmpty()) {
            findings.add(place, replayed.faults());
        }
    }

    private void addAbsent(String hash, LinePlace place) {
        if (absent.size() < MOST_ABSENT || absent.containsKey(hash)) {
            absent.merge(
                    hash, new Absent(place, 1), (earlier, one) -> new Absent(earlier.first(), earlier.lines() + 1));
        } else {
            reportAbsent(hash, new Absent(place, 1));
        }
    }

    private void reportAbsent(String hash, Absent cited) {
        String lines = cited.lines() == 1
                ? "the line"
                : String.format(Locale.ROOT, "this line and %,d more", cited.lines() - 1);
        findings.add(
                cited.first(),
                List.of(LogFields.ARTIFACT_HASH + ": " + lines + " cannot be replayed, since the artifact " + hash + " "
                        + shelf.absence(hash)));
    }

    /** Of the first line that has its hash. */
    public Optional<ChainLink> first() {
        return chain.first();
    }

    /** Of the last line that has its hash. */
    public Optional<ChainLink> last() {
        return chain.last();
    }
}
