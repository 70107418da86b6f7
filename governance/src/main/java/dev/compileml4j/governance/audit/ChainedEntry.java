package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonException;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.log.ChainedLine;
import dev.compileml4j.runtime.log.LogFields;
import java.util.List;
import java.util.Optional;

/**
 * A line of a chained log, or what is left of one.
 *
 * @param link empty if the line does not end in one
 * @param members all but the decision; empty if the line is not a JSON object
 * @param decisionJson left as text, since comparing it with a replay's is much quicker than reading it
 */
public record ChainedEntry(Optional<ChainedLine> link, Optional<Json.Obj> members, String decisionJson) {
    private static final String DECISION = ",\"" + LogFields.DECISION + "\":";
    private static final String SEQ = ",\"" + LogFields.SEQ + "\":";
    private static final List<String> LAST_MEMBERS =
            List.of(LogFields.DECISION, LogFields.SEQ, LogFields.PREVIOUS, LogFields.HASH);

    /** Reads a line that is laid out as the writer does it, and has its hash. */
    static Optional<ChainedEntry> ofIntact(ChainedLine link, String text) {
        int end = text.lastIndexOf(SEQ);
        int start = text.indexOf(DECISION);
        if (start < 0 || start > end) {
            return Optional.empty();
        }
        try {
            return JsonReader.read(text.substring(0, start) + "}") instanceof Json.Obj members
                            && LAST_MEMBERS.stream().noneMatch(members.members()::containsKey)
                    ? Optional.of(new ChainedEntry(
                            Optional.of(link), Optional.of(members), text.substring(start + DECISION.length(), end)))
                    : Optional.empty();
        } catch (JsonException recordHasADecision) {
            return Optional.empty();
        }
    }

    static ChainedEntry of(Optional<ChainedLine> link, Json.Obj whole) {
        Json decision = whole.members().getOrDefault(LogFields.DECISION, Json.NULL);
        return new ChainedEntry(link, Optional.of(whole.without(LogFields.DECISION)), JsonWriter.compact(decision));
    }

    static ChainedEntry unreadable(Optional<ChainedLine> link) {
        return new ChainedEntry(link, Optional.empty(), "");
    }

    /** {@link Json#NULL} if the line has no such member. */
    public Json get(String member) {
        return members.orElse(Json.object()).members().getOrDefault(member, Json.NULL);
    }

    /** The artifact that the line cites. */
    public Optional<String> artifactHash() {
        return get(LogFields.ARTIFACT_HASH) instanceof Json.Text hash ? Optional.of(hash.value()) : Optional.empty();
    }

    public boolean isShadow() {
        return get(LogFields.SHADOW).equals(Json.of(true));
    }
}
