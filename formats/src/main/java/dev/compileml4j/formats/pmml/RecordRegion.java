package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.ValueSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All the records whose inputs lie in given sets. It answers what they would all answer alike. Any other question
 * halts the calculation, and the region can then be cut in two along that question.
 */
final class RecordRegion extends InputValues {
    /** Some values of one input. */
    record Extent(ValueSet values, boolean missing) {
        static final Extent ANY = new Extent(ValueSet.ALL, true);

        Extent or(Extent other) {
            return new Extent(values.or(other.values), missing || other.missing);
        }
    }

    /** The input that a question was about, and its values for which the answer is yes and no. */
    record OpenQuestion(InputField field, Extent yes, Extent no) {}

    private final Map<InputField, Extent> extents;

    /** For a list of conditions, how many are known to fail, so that a smaller region need not try them again. */
    private final IdentityHashMap<List<Calculation>, Integer> failed;

    private @Nullable OpenQuestion question;

    /** Every record. */
    RecordRegion() {
        this(Map.of(), new IdentityHashMap<>(1));
    }

    private RecordRegion(Map<InputField, Extent> extents, IdentityHashMap<List<Calculation>, Integer> failed) {
        this.extents = extents;
        this.failed = failed;
    }

    RecordRegion narrowed(InputField field, Extent extent) {
        Map<InputField, Extent> narrower = new HashMap<>(extents);
        narrower.put(field, extent);
        return new RecordRegion(narrower, new IdentityHashMap<>(failed));
    }

    Extent extent(InputField field) {
        return extents.getOrDefault(field, Extent.ANY);
    }

    /** The question that halted a calculation. */
    OpenQuestion question() {
        return Objects.requireNonNull(question);
    }

    @Override
    boolean lacks(InputField field) {
        Extent extent = extent(field);
        if (extent.missing && !extent.values.isEmpty()) {
            throw undecided(field, new Extent(ValueSet.NONE, true), new Extent(extent.values, false));
        }
        return extent.missing;
    }

    @Override
    boolean isIn(InputField field, ValueSet values) {
        ValueSet yes = extent(field).values.and(values);
        if (!field.canBeIn(yes)) {
            return false;
        }
        ValueSet no = extent(field).values.and(values.complement());
        if (field.canBeIn(no)) {
            throw undecided(field, new Extent(yes, false), new Extent(no, false));
        }
        return true;
    }

    private Halt undecided(InputField field, Extent yes, Extent no) {
        question = new OpenQuestion(field, yes, no);
        return new Halt.Undecided();
    }

    @Override
    Datum number(InputField field) {
        return new Datum.Varying(field, null);
    }

    @Override
    int firstTrue(List<Calculation> conditions) {
        int at = failed.getOrDefault(conditions, 0);
        try {
            while (at < conditions.size() && !conditions.get(at).of(this).isTrue()) {
                at++;
            }
            return at;
        } finally {
            failed.put(conditions, at);
        }
    }
}
