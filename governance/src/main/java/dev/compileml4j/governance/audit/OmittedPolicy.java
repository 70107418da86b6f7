package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Another runtime of the specification knows no policy, and writes neither actions nor notices. So a line that has neither
 * is at fault only if some other line of the log has one, whether earlier or later.
 */
public final class OmittedPolicy {
    /** A line that proved to be at fault only when a later one had an action. */
    public record LateLine(long line, OptionalLong row, List<String> faults) {}

    private static final List<String> FAULT =
            List.of(PolicyRules.ACTION_FIELD + ": is missing, but later lines of the log have one");

    /** Bounds the memory that another runtime's log takes. Lines beyond these are only counted. */
    private static final int MOST_HELD = 10_000;

    private final Consumer<LateLine> onLateLine;
    private final List<LateLine> held = new ArrayList<>();
    private boolean excusing;
    private long excused;

    public OmittedPolicy(ArtifactContent content, Consumer<LateLine> onLateLine) {
        this.onLateLine = onLateLine;
        excusing = content.policy().isPresent();
    }

    /** Call it first for each of the artifact's payloads. */
    public void meet(Json.Obj payload) {
        if (excusing
                && Stream.of(PolicyRules.ACTION_FIELD, PolicyRules.NOTICE_FIELD)
                        .anyMatch(payload.members()::containsKey)) {
            excusing = false;
            held.forEach(onLateLine);
            excused -= held.size();
            held.clear();
        }
    }

    /** Whether no line so far has shown that its writer knows the artifact's policy. */
    public boolean isExcusing() {
        return excusing;
    }

    /** What the latest line is held to, out of what we would have written. */
    public Json.Obj owed(Json.Obj expected) {
        return excusing ? expected.without(PolicyRules.ACTION_FIELD).without(PolicyRules.NOTICE_FIELD) : expected;
    }

    /** Call it last for a line in which no fault was found. */
    public void pass(long line, OptionalLong row) {
        if (excusing) {
            excused++;
            if (held.size() < MOST_HELD) {
                held.add(new LateLine(line, row, FAULT));
            }
        }
    }

    /** Says how many lines went without an action, and were not held to one. */
    public Optional<Problem> warning() {
        return excused == 0
                ? Optional.empty()
                : Optional.of(Problem.of(
                        EvidenceCode.POLICY_NOT_LOGGED,
                        "The artifact has a policy, but " + excused
                                + " of the lines state no action and no notice, as in"
                                + " another runtime's log. The audit cannot show what those applicants were told"));
    }
}
