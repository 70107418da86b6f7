package dev.compileml4j.model.provenance;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every {@link Revision} of an artifact, oldest first, as the {@code revisions} member of its metadata. */
final class RevisionJson {
    private static final String KEY = "revisions";

    private RevisionJson() {}

    /** Give it the metadata from before the change, whose records of the last recalibration and policy it keeps. */
    static Json.Obj append(Json.Obj metadata, Revision latest) {
        List<Revision> all = new ArrayList<>(read(new RecordedProvenance(metadata)));
        all.add(latest);
        return metadata.with(KEY, Json.array(all, RevisionJson::write));
    }

    /** A release that kept no list left only its last recalibration and its last policy, in no order. */
    static List<Revision> read(RecordedProvenance recorded) {
        List<Revision> listed = recorded.read(root ->
                        root.get(KEY).items().stream().map(RevisionJson::listed).toList())
                .orElse(List.of());
        Stream<Revision> unlisted = Stream.of(lastRecalibration(recorded), lastPolicy(recorded))
                .flatMap(Optional::stream)
                .filter(last -> listed.stream()
                        .noneMatch(each ->
                                each.kind() == last.kind() && each.fromHash().equals(last.fromHash())));
        return Stream.concat(listed.stream(), unlisted).toList();
    }

    private static Json write(Revision revision) {
        Map<String, Json> json = new LinkedHashMap<>();
        json.put("kind", Json.of(spelling(revision.kind())));
        json.put("from", Json.of(revision.fromHash()));
        revision.rows().ifPresent(rows -> json.put("rows", Json.of(rows.longValue())));
        revision.outcomeColumn().ifPresent(column -> json.put("outcome_column", Json.of(column)));
        revision.weightColumn().ifPresent(column -> json.put("weight_column", Json.of(column)));
        revision.line().ifPresent(line -> {
            json.put("refer_from", Json.of(line.referFrom()));
            json.put("cutoff", Json.of(line.cutoff()));
        });
        return new Json.Obj(json).with("in_sequence", revision.inSequence());
    }

    private static Revision listed(JsonField entry) {
        return new Revision(
                entry.get("kind").oneOf(List.of(Revision.Kind.values()), RevisionJson::spelling),
                entry.get("from").text(),
                entry.find("rows").map(JsonField::integer),
                entry.find("outcome_column").map(JsonField::text),
                entry.find("weight_column").map(JsonField::text),
                entry.find("cutoff")
                        .map(cutoff -> new Revision.Line(entry.get("refer_from").integer(), cutoff.integer())),
                entry.get("in_sequence").bool());
    }

    private static Optional<Revision> lastRecalibration(RecordedProvenance recorded) {
        return recorded.text("recalibration", "recalibrated_from")
                .map(from -> new Revision(
                        Revision.Kind.RECALIBRATION,
                        from,
                        recorded.whole("recalibration", "rows"),
                        recorded.text("recalibration", "outcome", "column"),
                        recorded.text("recalibration", "outcome", "weight_column"),
                        Optional.empty(),
                        false));
    }

    private static Optional<Revision> lastPolicy(RecordedProvenance recorded) {
        return recorded.text("policy", "added_to")
                .map(from -> new Revision(
                        Revision.Kind.POLICY,
                        from,
                        recorded.whole("policy", "rows"),
                        Optional.empty(),
                        recorded.text("policy", "weight_column"),
                        Optional.empty(),
                        false));
    }

    private static String spelling(Revision.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
