package dev.compileml4j.model.design;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What people are told of a column. It changes no score.
 *
 * @param sentences the parts of its reason that were given
 * @param special by special code, the sentence for a record that the code counts against
 * @param groups the sentences for a category's labels; no label is in two
 * @param missingCode the reason code of a gap, where it does not share the column's
 * @param specialCodes by special code, its reason code, where it does not share the column's
 * @param specialExtras by special code; none is empty
 * @param suppress whether it is never given as a reason
 */
public record ColumnWording(
        Optional<String> displayName,
        Map<Part, String> sentences,
        Map<Double, String> special,
        List<LabelSentence> groups,
        Optional<String> missingCode,
        Map<Double, String> specialCodes,
        FlagExtras missingExtras,
        Map<Double, FlagExtras> specialExtras,
        boolean suppress) {
    public static final ColumnWording NONE = new ColumnWording(
            Optional.empty(),
            Map.of(),
            Map.of(),
            List.of(),
            Optional.empty(),
            Map.of(),
            FlagExtras.NONE,
            Map.of(),
            false);

    /** A part of a reason. */
    public enum Part {
        CODE,
        /** A low value counts against the record. */
        LOW,
        /** A high value counts against the record. */
        HIGH,
        /** A number counts against the record, and the user says that this sentence is true of either side. */
        BOTH,
        /** The value counts against the record. It does not say on which side. */
        NEGATIVE,
        /** The value counts for the record. */
        POSITIVE,
        /** A gap counts against the record. */
        MISSING,
        /** A rare or unseen label counts against the record. */
        OTHER;

        /** In a recipe, and in an artifact's metadata. */
        public String spelling() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public ColumnWording {
        sentences = Collections.unmodifiableMap(new TreeMap<>(sentences));
        special = Collections.unmodifiableMap(new TreeMap<>(special));
        groups = List.copyOf(groups);
        specialCodes = Collections.unmodifiableMap(new TreeMap<>(specialCodes));
        Map<Double, FlagExtras> extras = new TreeMap<>(specialExtras);
        extras.values().removeIf(FlagExtras::isEmpty);
        specialExtras = Collections.unmodifiableMap(extras);
    }

    public Optional<String> part(Part part) {
        return Optional.ofNullable(sentences.get(part));
    }

    public boolean hasReason() {
        return suppress
                || !sentences.isEmpty()
                || !special.isEmpty()
                || !groups.isEmpty()
                || missingCode.isPresent()
                || !specialCodes.isEmpty();
    }

    /** A flag's extras alone do not word a column, but they must be stored. */
    public boolean hasReasonOrExtras() {
        return hasReason() || !missingExtras.isEmpty() || !specialExtras.isEmpty();
    }

    /** The special codes of which it says anything. */
    public Set<Double> wordedCodes() {
        Set<Double> codes = new TreeSet<>(special.keySet());
        codes.addAll(specialCodes.keySet());
        codes.addAll(specialExtras.keySet());
        return codes;
    }

    /** Only what it says of a gap and of the special codes. */
    public ColumnWording ofFlags() {
        Map<Part, String> gap =
                part(Part.MISSING).map(text -> Map.of(Part.MISSING, text)).orElse(Map.of());
        return new ColumnWording(
                Optional.empty(),
                gap,
                special,
                List.of(),
                missingCode,
                specialCodes,
                missingExtras,
                specialExtras,
                false);
    }

    public ColumnWording withGroups(List<LabelSentence> others) {
        return new ColumnWording(
                displayName,
                sentences,
                special,
                others,
                missingCode,
                specialCodes,
                missingExtras,
                specialExtras,
                suppress);
    }

    /** Only what outlasts new sentences: the display name, the mask and the flags' extras. */
    public ColumnWording withoutWords() {
        return new ColumnWording(
                displayName,
                Map.of(),
                Map.of(),
                List.of(),
                Optional.empty(),
                Map.of(),
                missingExtras,
                specialExtras,
                suppress);
    }

    /** This wording, with the other's wherever this has none. A mask stays, whichever of the two asks for it. */
    public ColumnWording over(ColumnWording other) {
        Map<Double, FlagExtras> extras = new TreeMap<>(specialExtras);
        other.specialExtras.forEach((code, beneath) -> extras.merge(code, beneath, FlagExtras::over));
        return new ColumnWording(
                displayName.or(other::displayName),
                over(sentences, other.sentences),
                over(special, other.special),
                groups.isEmpty() ? other.groups : groups,
                missingCode.or(other::missingCode),
                over(specialCodes, other.specialCodes),
                missingExtras.over(other.missingExtras),
                extras,
                suppress || other.suppress);
    }

    private static <K> Map<K, String> over(Map<K, String> first, Map<K, String> second) {
        Map<K, String> both = new TreeMap<>(second);
        both.putAll(first);
        return both;
    }
}
