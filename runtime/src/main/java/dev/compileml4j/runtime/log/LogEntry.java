package dev.compileml4j.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * What one line says, before it has a place in the chain.
 *
 * @param notes optional members, such as {@link LogFields#SHADOW}
 * @param inputField {@link LogFields#RECORD} or {@link LogFields#FEATURES}
 * @param inputJson strict JSON on one line
 * @param decisionJson the payload, likewise
 */
public record LogEntry(
        Json id,
        Instant time,
        String artifactHash,
        Json.Obj notes,
        String inputField,
        String inputJson,
        String decisionJson) {
    /** Always to the millisecond, so that times sort as text. */
    private static final DateTimeFormatter TIME_FORMAT =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    /**
     * Encodes and hashes the line on the caller's thread, which leaves the one writer little to do.
     *
     * @throws IllegalArgumentException if the line would be longer than a reader accepts
     */
    public PendingLine prepare() {
        Map<String, Json> members = new LinkedHashMap<>();
        members.put(LogFields.VERSION, Json.of(LogFields.CURRENT_VERSION));
        members.put(LogFields.ID, id);
        members.put(LogFields.TIME, Json.of(TIME_FORMAT.format(time)));
        members.put(LogFields.ARTIFACT_HASH, Json.of(artifactHash));
        members.putAll(notes.members());
        String heading = JsonWriter.compact(new Json.Obj(members));
        String body = heading.substring(0, heading.length() - 1) + ",\"" + inputField + "\":" + inputJson + ",\""
                + LogFields.DECISION + "\":" + decisionJson;
        return new PendingLine(body.getBytes(UTF_8));
    }
}
