package dev.compileml4j.governance;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.List;
import java.util.OptionalLong;

/** The one implementation of {@link Difference}. */
record LogDifference(OptionalLong line, OptionalLong row, List<String> problems) implements Difference {
    /** On one line. */
    String toJson() {
        Json.Obj json = Json.object();
        json = line.isPresent() ? json.with("line", line.getAsLong()) : json;
        json = row.isPresent() ? json.with("row", row.getAsLong()) : json;
        return JsonWriter.compact(json.with("problems", Json.array(problems, Json::of)));
    }
}
