package dev.compileml4j.governance;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.audit.LogReader;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Audits logs of decision payloads, one a line, from any runtime of the specification. It is immutable, and its memory
 * does not grow with the log.
 *
 * <pre>{@code
 * Audit audit = Auditor.of(Decider.load(Path.of("decision.json")))
 *         .replaying(TableSource.of(Path.of("book.csv")))        // optional
 *         .audit(Path.of("log.jsonl"), System.out::println);
 * audit.passed();
 * }</pre>
 */
public final class Auditor {
    private final Decider decider;
    private final Optional<TableSource> inputs;
    private final Function<Sentence.Mention, String> naming;

    private Auditor(Decider decider, Optional<TableSource> inputs, Function<Sentence.Mention, String> naming) {
        this.decider = decider;
        this.inputs = inputs;
        this.naming = naming;
    }

    /** For logs that this decider should have written, with its {@link Decider#topK} reasons on each side. */
    public static Auditor of(Decider decider) {
        return new Auditor(Objects.requireNonNull(decider), Optional.empty(), Sentence.Mention::inJava);
    }

    /** An auditor that also decides each row again. Lines match rows by their {@code row} field, or else in order. */
    public Auditor replaying(TableSource table) {
        return new Auditor(decider, Optional.of(table), naming);
    }

    /** An auditor whose text spells options in this way, for a front end. By default, as the methods are named. */
    public Auditor naming(Function<Sentence.Mention, String> spelling) {
        return new Auditor(decider, inputs, Objects.requireNonNull(spelling));
    }

    /**
     * Goes through a log, and hands over each difference as it is found.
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
            return new AuditPass(decider, lines, naming, onDifference).run(inputs);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }
}
