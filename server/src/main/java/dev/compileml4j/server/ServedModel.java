package dev.compileml4j.server;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.access.ApprovedFile;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.Detail;
import java.util.Locale;
import java.util.Optional;

/** One artifact in service. A request takes it once, so all its records are decided alike, whatever is swapped meanwhile. */
record ServedModel(String name, Role role, Decider decider, DecisionColumns columns, Optional<String> signatures) {
    /** Whether its decisions reach a caller. */
    enum Role {
        SERVED,
        SHADOW;

        String spelling() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static ServedModel of(String name, Role role, ApprovedFile approved, boolean contributions) {
        Artifact artifact = approved.artifact();
        Decider decider = Decider.of(artifact);
        Detail detail = contributions ? Detail.CONTRIBUTIONS : Detail.REASONS;
        return new ServedModel(
                name,
                role,
                decider,
                DecisionColumns.of(artifact, DecisionColumns.Medium.CSV, detail, decider.topK()),
                approved.signatures());
    }

    /** What the operator's messages call it. */
    String title() {
        return role == Role.SHADOW ? name + " in shadow" : name;
    }

    Artifact artifact() {
        return decider.artifact();
    }

    /** The payload, as {@code score} writes it. */
    String payload(Decision decision) {
        boolean contributions = columns.detail() == Detail.CONTRIBUTIONS;
        return JsonWriter.compact(Artifacts.internals(artifact()).payload(decision, contributions));
    }
}
