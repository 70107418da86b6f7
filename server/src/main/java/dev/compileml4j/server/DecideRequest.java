package dev.compileml4j.server;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.OneLineJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The body of {@code POST /decide}.
 *
 * @param isList whether the answer is to be a list too
 */
record DecideRequest(List<GivenRecord> records, boolean isList) {
    private static final String ID = "id";
    private static final String RECORD = "record";
    private static final String SHAPE = "send {\"id\": ..., \"record\": {...}}, a record alone, or a list of them";

    static DecideRequest read(byte[] body, RequestLimits limits) {
        return RequestJson.read(body, body.length, parser -> {
            if (!parser.isExpectedStartArrayToken()) {
                return new DecideRequest(List.of(item(parser)), false);
            }
            List<GivenRecord> records = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                limits.requireRecords(records.size() + 1L);
                records.add(item(parser));
            }
            return new DecideRequest(records, true);
        });
    }

    /** No input holds an object or a list, so a member "record" that does is never a column of that name. */
    private static GivenRecord item(JsonParser parser) throws IOException {
        RequestJson.require(parser, JsonToken.START_OBJECT, SHAPE);
        Map<String, String> members = new LinkedHashMap<>();
        while (RequestJson.nextMember(parser)) {
            members.put(parser.currentName(), OneLineJson.copy(parser));
        }
        String id = members.getOrDefault(ID, "null");
        String record = members.getOrDefault(RECORD, "");
        if (record.startsWith("[")) {
            throw RefusedRequest.malformed("\"record\" is one object of named values: " + SHAPE);
        }
        if (!record.startsWith("{")) {
            return new GivenRecord(GivenRecord.idOf(id), Json.object(), RequestJson.object(members));
        }
        for (String name : members.keySet()) {
            if (!name.equals(ID) && !name.equals(RECORD)) {
                // To pass over a member such as "model" would answer another question than was asked.
                throw RefusedRequest.malformed("a request has only \"id\" and \"record\". Put \"" + name
                        + "\" in the record, or leave it out");
            }
        }
        return new GivenRecord(GivenRecord.idOf(id), Json.object(), record);
    }
}
