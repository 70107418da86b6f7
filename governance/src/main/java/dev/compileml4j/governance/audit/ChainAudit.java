package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.governance.audit.LineReplay.LoggedDetail;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.log.ChainLink;
import dev.compileml4j.runtime.log.LogFields;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Audits a log from its first chained line on: each line's link, and its decision. */
public final class ChainAudit {
    /** Bounds the memory. The lines of further artifacts that are absent are reported one by one. */
    private static final int MOST_ABSENT = 1000;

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
        while (log.peek() != null) {
            LogReader.Entry entry = log.take();
            LinePlace place = LinePlace.of(entry);
            counts.countLine();
            chain.add(place, entry.chained());
            entry.chained().ifPresent(line -> {
                line.link().ifPresent(stated -> onHash.accept(stated.link().hash()));
                if (line.members().isPresent()) {
                    replay(place, line);
                } else if (line.link().isPresent() && line.link().get().intact()) {
                    findings.add(place, List.of("the line has its hash, but is not a JSON object in UTF-8"));
                }
            });
        }
        chain.finish(log.lastSeqInName());
        absent.forEach(this::reportAbsent);
        findings.reportAll();
    }

    private void replay(LinePlace place, ChainedEntry line) {
        if (line.isShadow()) {
            counts.countShadow();
        }
        if (!(line.get(LogFields.ARTIFACT_HASH) instanceof Json.Text cited)) {
            findings.add(place, List.of(LogFields.ARTIFACT_HASH + ": is missing, or is not a hash"));
            return;
        }
        Optional<Deciders> deciders = shelf.find(cited.value());
        if (deciders.isEmpty()) {
            addAbsent(LineFaults.brief(cited.value()), place);
            return;
        }
        counts.countArtifact(cited.value());
        LineFaults faults = new LineFaults();
        LineReplay.check(line, deciders.get(), faults).ifPresent(detail -> {
            counts.countReplayed();
            if (detail != LoggedDetail.SCORE) {
                counts.countExplained(detail == LoggedDetail.CONTRIBUTIONS);
            }
        });
        if (!faults.isEmpty()) {
            findings.add(place, faults.list());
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
