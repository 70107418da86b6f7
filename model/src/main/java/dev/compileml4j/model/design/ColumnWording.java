package dev.compileml4j.model.design;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What people are told of a column. It changes no score.
 *
 * @param sentences the parts of its reason that were given
 * @param special by special code, the sentence for a record that the code counts against
 * @param suppress whether it is never given as a reason
 */
public record ColumnWording(
        Optional<String> displayName, Map<Part, String> sentences, Map<Double, String> special, boolean suppress) {
    public static final ColumnWording NONE = new ColumnWording(Optional.empty(), Map.of(), Map.of(), false);

    /** A part of a reason. */
    public enum Part {
        CODE,
        /** A low value counts against the record. */
        LOW,
        /** A high value counts against the record. */
        HIGH,
        /** The value counts against the record, whatever it is. */
        NEGATIVE,
        /** The value counts for the record. */
        POSITIVE,
        /** A gap counts against the record. */
        MISSING;

        /** In a recipe, and in an artifact's metadata. */
        public String spelling() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public ColumnWording {
        sentences = Collections.unmodifiableMap(new TreeMap<>(sentences));
        special = Collections.unmodifiableMap(new TreeMap<>(special));
    }

    public Optional<String> part(Part part) {
        return Optional.ofNullable(sentences.get(part));
    }

    public boolean hasReason() {
        return suppress || !sentences.isEmpty() || !special.isEmpty();
    }
}
