package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;

/** The first and the last date of the training rows, such as 2024-01-31, or their counts of periods. */
public record DateSpan(String first, String last) {
    static final String KEY = "dates";

    public Json.Obj addTo(Json.Obj metadata) {
        return metadata.with(KEY, Json.object().with("first", first).with("last", last));
    }

    static DateSpan read(JsonField dates) {
        return new DateSpan(dates.get("first").text(), dates.get("last").text());
    }
}
