package dev.compileml4j.governance.audit;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.audit.LogReader.Entry;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.runtime.Unusual;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.UnusualFields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Holds a log's lists of missing, unseen and out-of-range inputs to those of its replayed rows. A writer that was given
 * numeric features, such as a batch or another runtime, has no such lists. So a line that lacks its lists is at fault
 * only if some other line of the log has one.
 */
public final class UnusualLists {
    /** A line without its lists, which proved to be at fault only when a later line had some. */
    public record Omission(long line, long row, List<String> faults) {}

    /** One of the lists: its key in a payload, its columns in a replayed row, and the inputs that it may name. */
    private record ListField(String key, Function<Unusual, List<String>> columns, Predicate<Input> canName) {
        List<String> of(Unusual unusual) {
            return columns.apply(unusual);
        }
    }

    private static final ListField MISSING = new ListField(UnusualFields.MISSING, Unusual::missing, input -> true);
    private static final ListField UNSEEN = new ListField(
            UnusualFields.UNSEEN,
            Unusual::unseen,
            input -> input instanceof Input.Category category && !(category.unmatched() instanceof Unmatched.Refused));
    private static final ListField OUT_OF_RANGE = new ListField(
            UnusualFields.OUT_OF_RANGE,
            Unusual::outOfRange,
            input -> input instanceof Input.Numeric number && number.range().isPresent());

    /** Bounds the memory that a log without any list takes. Lines beyond these are only counted. */
    private static final int MOST_HELD = 10_000;

    private final List<Input> inputs;
    private final List<ListField> fields;
    private final Consumer<Omission> onOmission;
    private final List<Omission> held = new ArrayList<>();
    private boolean logHasLists;
    private long excused;

    public UnusualLists(Features features, Consumer<Omission> onOmission) {
        this.inputs = features.inputs();
        this.fields = features.recordsTraining() ? List.of(MISSING, UNSEEN, OUT_OF_RANGE) : List.of(UNSEEN);
        this.onOmission = onOmission;
    }

    /** For a line without its row: a list can name only inputs that may be unusual in its way, and none is named twice. */
    public void checkAlone(Json.Obj payload, LineFaults faults) {
        Set<Json> named = new HashSet<>();
        for (ListField field : fields) {
            Json logged = payload.members().get(field.key);
            if (logged instanceof Json.Array columns) {
                for (Json column : columns.items()) {
                    Stream<Json> allowed = inputs.stream().filter(field.canName).map(input -> Json.of(input.column()));
                    String names = "names " + LineFaults.shown(column);
                    if (allowed.noneMatch(column::equals)) {
                        faults.add(field.key, names + ", which is no input that can be listed there");
                    } else if (!named.add(column)) {
                        faults.add(field.key, names + ", which the line lists already");
                    }
                }
            } else if (logged != null) {
                faults.add(field.key, "is " + LineFaults.shown(logged) + ", and not a list of inputs");
            }
        }
    }

    /** Where an unseen label counts as missing, features cannot tell the two apart, so the line is believed. */
    public Unusual withLoggedLabels(Unusual replayed, Entry entry) {
        if (!(entry.payload().orElseThrow().members().get(UnusualFields.UNSEEN) instanceof Json.Array logged)) {
            return replayed;
        }
        List<String> unseen = inputs.stream()
                .filter(input -> replayed.unseen().contains(input.column())
                        || (input instanceof Input.Category category
                                && category.unmatched() instanceof Unmatched.AsMissing
                                && replayed.missing().contains(input.column())
                                && logged.items().contains(Json.of(input.column()))))
                .map(Input::column)
                .toList();
        List<String> missing = replayed.missing().stream()
                .filter(column -> !unseen.contains(column))
                .toList();
        return new Unusual(missing, unseen, replayed.outOfRange());
    }

    /** Call it last for a line, with what else is wrong with it in {@code faults}. */
    public void compare(Entry entry, long row, Unusual unusual, LineFaults faults) {
        if (!logHasLists && fields.stream().anyMatch(field -> entry.has(field.key))) {
            logHasLists = true;
            held.forEach(onOmission);
            excused -= held.size();
            held.clear();
        }
        if (logHasLists) {
            compare(entry, unusual, faults);
        } else if (faults.isEmpty()
                && fields.stream().anyMatch(field -> !field.of(unusual).isEmpty())) {
            excused++;
            if (held.size() < MOST_HELD) {
                LineFaults omissions = new LineFaults();
                compare(entry, unusual, omissions);
                held.add(new Omission(entry.line(), row, omissions.list()));
            }
        }
    }

    private void compare(Entry entry, Unusual unusual, LineFaults faults) {
        for (ListField field : fields) {
            if (entry.has(field.key) || !field.of(unusual).isEmpty()) {
                Json logged = entry.payload().orElseThrow().members().get(field.key);
                faults.compare(field.key, Json.array(field.of(unusual), Json::of), logged, LineFaults.REPLAY);
            }
        }
    }

    /** Says how many lines went without their lists, and were not held to them. */
    public Optional<Problem> warning() {
        return excused == 0
                ? Optional.empty()
                : Optional.of(Problem.of(
                        EvidenceCode.UNUSUAL_INPUTS_NOT_LOGGED,
                        excused + " of the rows have a missing, unseen or out-of-range input that their line does not"
                                + " list, as in a log that was written from numeric features"));
    }
}
