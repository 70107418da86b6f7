package dev.compileml4j.governance;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.TableSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** What an {@link Auditor} was told, beside where its artifacts are. */
record AuditOptions(
        Optional<TableSource> inputs,
        OptionalInt topK,
        Optional<String> after,
        List<String> included,
        Function<Sentence.Mention, String> naming) {
    static final AuditOptions DEFAULTS = new AuditOptions(
            Optional.empty(), OptionalInt.empty(), Optional.empty(), List.of(), Sentence.Mention::inJava);

    AuditOptions withInputs(TableSource table) {
        return new AuditOptions(Optional.of(table), topK, after, included, naming);
    }

    AuditOptions withTopK(int reasons) {
        return new AuditOptions(inputs, OptionalInt.of(reasons), after, included, naming);
    }

    AuditOptions withAfter(String hash) {
        return new AuditOptions(inputs, topK, Optional.of(hash), included, naming);
    }

    AuditOptions withIncluded(List<String> hashes) {
        return new AuditOptions(inputs, topK, after, hashes, naming);
    }

    AuditOptions withNaming(Function<Sentence.Mention, String> spelling) {
        return new AuditOptions(inputs, topK, after, included, spelling);
    }
}
