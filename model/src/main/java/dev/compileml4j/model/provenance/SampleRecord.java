package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.util.Optional;

/**
 * Which rows of its table a compilation left out, and the dates of those that it kept. It is the {@code sample} member
 * of the metadata.
 *
 * @param setAside the faulty rows that went to a file of rejects
 */
public record SampleRecord(
        long withoutOutcome, long zeroWeight, long zeroCount, long setAside, Optional<DateSpan> dates) {
    static final String KEY = "sample";

    /** Such as 2024-01-31. A count of periods, or a date that can be read in two ways, is as the table spells it. */
    public record DateSpan(String first, String last) {}

    public SampleRecord withDates(Optional<DateSpan> span) {
        return new SampleRecord(withoutOutcome, zeroWeight, zeroCount, setAside, span);
    }

    public Json.Obj addTo(Json.Obj metadata) {
        Json.Obj json = Json.object()
                .with(
                        "rows_left_out",
                        Json.object()
                                .with("no_outcome", withoutOutcome)
                                .with("zero_weight", zeroWeight)
                                .with("zero_count", zeroCount)
                                .with("set_aside", setAside));
        return metadata.with(
                KEY,
                dates.map(span -> json.with("first_date", span.first()).with("last_date", span.last()))
                        .orElse(json));
    }

    static SampleRecord read(JsonField sample) {
        JsonField leftOut = sample.get("rows_left_out");
        return new SampleRecord(
                leftOut.get("no_outcome").integer(),
                leftOut.get("zero_weight").integer(),
                leftOut.get("zero_count").integer(),
                leftOut.get("set_aside").integer(),
                sample.find("first_date")
                        .map(first -> new DateSpan(
                                first.text(), sample.get("last_date").text())));
    }
}
