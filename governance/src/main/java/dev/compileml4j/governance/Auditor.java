package dev.compileml4j.governance;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.audit.AuditPass;
import dev.compileml4j.governance.audit.AuditResult;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.json.JsonWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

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

    private Auditor(Decider decider, Optional<TableSource> inputs) {
        this.decider = decider;
        this.inputs = inputs;
    }

    /** For logs that this decider should have written, with its {@link Decider#topK} reasons on each side. */
    public static Auditor of(Decider decider) {
        return new Auditor(Objects.requireNonNull(decider), Optional.empty());
    }

    /** An auditor that also decides each row again. Lines match rows by their {@code row} field, or else in order. */
    public Auditor replaying(TableSource table) {
        return new Auditor(decider, Optional.of(table));
    }

    /**
     * Goes through a log, and hands over each difference as it is found.
     *
     * @param log a file, which may be packed with gzip, or {@code -} for standard input
     * @throws dev.compileml4j.data.TableException if the table cannot be read
     */
    public Audit audit(Path log, Consumer<Difference> onDifference) throws IOException {
        return AuditPass.run(decider, log, inputs, onDifference::accept);
    }

    /** Like {@link #audit}, and gives {@code out} the JSON of the {@code audit} command, a piece at a time. */
    public Audit auditToJson(Path log, Consumer<String> out) throws IOException {
        String opening = "{\n  \"differences\": [";
        boolean[] opened = {false};
        AuditResult audit = AuditPass.run(decider, log, inputs, difference -> {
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
}
