package dev.compileml4j.governance;

import dev.compileml4j.governance.audit.LinePlace;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The one implementation of {@link Difference}. */
record LogDifference(
        Optional<String> file,
        OptionalLong line,
        OptionalLong seq,
        Optional<String> id,
        OptionalLong row,
        List<String> problems)
        implements Difference {
    LogDifference(OptionalLong line, OptionalLong row, List<String> problems) {
        this(Optional.empty(), line, OptionalLong.empty(), Optional.empty(), row, problems);
    }

    LogDifference(LinePlace place, List<String> problems) {
        this(
                Optional.of(place.file()),
                OptionalLong.of(place.line()),
                place.seq(),
                place.id(),
                OptionalLong.empty(),
                problems);
    }

    /** On one line. */
    String toJson() {
        Json.Obj json = Json.object();
        json = file.isPresent() ? json.with("file", file.get()) : json;
        json = line.isPresent() ? json.with("line", line.getAsLong()) : json;
        json = seq.isPresent() ? json.with("seq", seq.getAsLong()) : json;
        json = id.isPresent() ? json.with("id", id.get()) : json;
        json = row.isPresent() ? json.with("row", row.getAsLong()) : json;
        return JsonWriter.compact(json.with("problems", Json.array(problems, Json::of)));
    }
}
