package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.audit.DecisionLog.Entry;
import dev.compileml4j.governance.stats.EvidenceCode;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Holds a log's lists of missing, unseen and out-of-range inputs to those of its replayed rows. A writer that was given
 * numeric features, such as a batch or another runtime, has no such lists. So a line that lacks its lists is at fault
 * only if some other line of the log has one.
 */
final class UnusualLists {
    private static final List<String> FIELDS = List.of(Payload.MISSING, Payload.UNSEEN, Payload.OUT_OF_RANGE);

    /** Bounds the memory that a log without any list takes. Lines beyond these are only counted. */
    private static final int MOST_HELD = 10_000;

    private final Consumer<LogDifference> onDifference;
    private final List<LogDifference> held = new ArrayList<>();
    private boolean logHasLists;
    private long excused;

    UnusualLists(Consumer<LogDifference> onDifference) {
        this.onDifference = onDifference;
    }

    /** Call it last for a line, with what else is wrong with it in {@code faults}. */
    void compare(Entry entry, long row, Unusual unusual, LineFaults faults) {
        if (!logHasLists && FIELDS.stream().anyMatch(entry::has)) {
            logHasLists = true;
            held.forEach(onDifference);
            excused -= held.size();
            held.clear();
        }
        if (logHasLists) {
            compare(entry, unusual, faults);
        } else if (faults.isEmpty() && !unusual.equals(Unusual.NONE)) {
            excused++;
            if (held.size() < MOST_HELD) {
                LineFaults omissions = new LineFaults();
                compare(entry, unusual, omissions);
                held.add(new LogDifference(OptionalLong.of(entry.line()), OptionalLong.of(row), omissions.list()));
            }
        }
    }

    private static void compare(Entry entry, Unusual unusual, LineFaults faults) {
        List<List<String>> lists = List.of(unusual.missing(), unusual.unseen(), unusual.outOfRange());
        for (int i = 0; i < lists.size(); i++) {
            String field = FIELDS.get(i);
            if (entry.has(field) || !lists.get(i).isEmpty()) {
                Json logged = entry.payload().orElseThrow().members().get(field);
                faults.compare(field, Json.array(lists.get(i), Json::of), logged, AuditPass.REPLAY);
            }
        }
    }

    /** Says how many lines went without their lists, and were not held to them. */
    Optional<Problem> warning() {
        return excused == 0
                ? Optional.empty()
                : Optional.of(Problem.of(
                        EvidenceCode.UNUSUAL_INPUTS_NOT_LOGGED,
                        excused + " of the rows have a missing, unseen or out-of-range input that their line does not"
                                + " list, as in a log that was written from numeric features"));
    }
}
