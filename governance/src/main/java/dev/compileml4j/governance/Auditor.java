package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.audit.ArtifactFolder;
import dev.compileml4j.governance.audit.ArtifactShelf;
import dev.compileml4j.governance.audit.LogException;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.governance.audit.LogSource;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Audits decision logs: a chained one with nothing but its artifacts, or bare payloads from any runtime of the
 * specification. It is immutable, and its memory does not grow with the log.
 *
 * <pre>{@code
 * Audit audit = Auditor.ofKeptArtifacts().audit(Path.of("decision-log.jsonl"), System.out::println);
 * audit.passed();
 * }</pre>
 */
public final class Auditor {
    private interface ShelfOpener {
        ArtifactShelf open(Path log) throws IOException;
    }

    private final ShelfOpener artifacts;
    private final AuditOptions options;

    private Auditor(ShelfOpener artifacts, AuditOptions options) {
        this.artifacts = artifacts;
        this.options = options;
    }

    /** For logs of this decider's artifact alone. Bare payloads should have its {@link Decider#topK} reasons a side. */
    public static Auditor of(Decider decider) {
        Objects.requireNonNull(decider);
        return new Auditor(log -> ArtifactShelf.of(decider), AuditOptions.DEFAULTS);
    }

    /** Picks each line's artifact by its verified hash, from a folder and those directly in it. Other files are ignored. */
    public static Auditor ofFolder(Path folder) {
        Objects.requireNonNull(folder);
        return new Auditor(log -> new ArtifactFolder(folder), AuditOptions.DEFAULTS);
    }

    /** As {@link #ofFolder}, with the copies that a chained log's writer keeps beside it. */
    public static Auditor ofKeptArtifacts() {
        return new Auditor(Auditor::keptBeside, AuditOptions.DEFAULTS);
    }

    private static ArtifactShelf keptBeside(Path log) throws IOException {
        Optional<Path> folder = new LogSource(log).keptArtifacts();
        if (folder.isPresent() && Files.isDirectory(folder.get())) {
            return new ArtifactFolder(folder.get());
        }
        String absence = folder.map(kept -> "there is no folder " + kept + " with the log's artifacts")
                .orElse("a log that is not a file has no artifacts beside it");
        throw new LogException(
                Problem.of(EvidenceCode.NO_ARTIFACTS, absence + ". Name the artifact, or a folder of them")
                        .inFile(TableSource.of(log).toString()),
                null);
    }

    /**
     * An auditor of bare payloads that also decides each row again. Lines match rows by their {@code row} field, or else
     * in order. A chained log needs no table, and is refused with one.
     */
    public Auditor replaying(TableSource table) {
        return new Auditor(artifacts, options.withInputs(table));
    }

    /** An auditor of bare payloads that have this many reasons on each side. A chained line states its own number. */
    public Auditor withTopK(int reasons) {
        if (reasons < 0) {
            throw new IllegalArgumentException("the number of reasons cannot be negative: " + reasons);
        }
        return new Auditor(artifacts, options.withTopK(reasons));
    }

    /**
     * An auditor of a log whose earlier lines were archived.
     *
     * @param hash that of the line before the first, which is the archive's {@link Audit#lastHash}
     * @throws IllegalArgumentException unless it is 64 hex digits
     */
    public Auditor after(String hash) {
        return new Auditor(artifacts, options.withAfter(lineHash(hash)));
    }

    /**
     * An auditor that requires lines with these hashes, which were noted earlier. Each proves the log up to its line. A
     * chain alone cannot show that its end was cut off, or that it was written again.
     *
     * @throws IllegalArgumentException unless each is 64 hex digits
     */
    public Auditor including(Collection<String> hashes) {
        return new Auditor(
                artifacts,
                options.withIncluded(hashes.stream().map(Auditor::lineHash).toList()));
    }

    private static String lineHash(String given) {
        if (!given.strip().matches("[0-9a-fA-F]{64}")) {
            throw new IllegalArgumentException("a line's hash is 64 hex digits, not " + Records.quote(given));
        }
        return given.strip().toLowerCase(Locale.ROOT);
    }

    /** An auditor whose text spells options in this way, for a front end. By default, as the methods are named. */
    public Auditor naming(Function<Sentence.Mention, String> spelling) {
        return new Auditor(artifacts, options.withNaming(Objects.requireNonNull(spelling)));
    }

    /**
     * Goes through a log, after any files that were rotated out of it, and hands over each difference.
     *
     * @param log a file in UTF-8, which may be packed with gzip, or {@code -} for standard input
     * @throws IOException if the log cannot be read; it is also a {@link dev.compileml4j.data.Refusal}
     * @throws dev.compileml4j.data.TableException if the table cannot be read
     */
    public Audit audit(Path log, Consumer<Difference> onDifference) throws IOException {
        return run(log, onDifference::accept);
    }

    /** Like {@link #audit}, and gives {@code out} the JSON of the {@code audit} command, a piece at a time. */
    public Audit auditToJson(Path log, Consumer<String> out) throws IOException {
        String opening = "{\n  \"differences\": [";
        boolean[] opened = {false};
        AuditResult audit = run(log, difference -> {
            out.accept((opened[0] ? "," : opening) + "\n    " + difference.toJson());
            opened[0] = true;
        });
        out.accept(opened[0] ? "\n  ]" : opening + "]");
        audit.toJson()
                .members()
                .forEach((key, value) -> out.accept(",\n  \"" + key + "\": " + JsonWriter.compact(value)));
        out.accept("\n}\n");
        return audit;
    }

    private AuditResult run(Path log, Consumer<LogDifference> onDifference) throws IOException {
        try (LogReader lines = LogReader.open(log)) {
            return new AuditPass(options, artifacts.open(log), onDifference).run(lines);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }
}
