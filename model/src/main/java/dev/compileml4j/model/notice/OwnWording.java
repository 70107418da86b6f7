package dev.compileml4j.model.notice;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.StatedRecipe;
import dev.compileml4j.model.provenance.WordingJson;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonEntry;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words that the user gave an artifact's columns, without the sentences and codes that a compiler made up.
 *
 * <p>Most can be read from the specification's reasons and the recorded recipe. The metadata holds the whole wording of
 * each column for which those two would not give it back.
 */
public final class OwnWording {
    /** What the compiler says of a flag that has no sentence. */
    private static final Pattern OF_FLAG = Pattern.compile(
            "(No value was given for .*|.* has the special code \\S+), which (increased|reduced) the estimated risk\\.",
            Pattern.DOTALL);

    private final ArtifactContent content;
    private final Input input;
    private final ColumnWording stated;

    private OwnWording(ArtifactContent content, Input input, ColumnWording stated) {
        this.content = content;
        this.input = input;
        this.stated = stated;
    }

    /** By column, for every input, in the order of the inputs. */
    public static Map<String, ColumnWording> of(ArtifactContent content) {
        Map<String, ColumnWording> wording = inferred(content);
        WordingJson.recordedIn(content.metadata())
                .forEach((column, recorded) ->
                        wording.computeIfPresent(column, (same, inferred) -> recorded.over(inferred.withoutWords())));
        return Collections.unmodifiableMap(wording);
    }

    /** The artifact's metadata, changed so that {@link #of} gives this wording for these columns. */
    public static Json.Obj recordedIn(ArtifactContent content, Map<String, ColumnWording> wording) {
        Map<String, ColumnWording> beyondInference = new TreeMap<>();
        inferred(content).forEach((column, inferred) -> {
            ColumnWording own = wording.getOrDefault(column, inferred);
            if (!own.equals(inferred)) {
                beyondInference.put(column, own);
            }
        });
        return WordingJson.addTo(content.metadata(), beyondInference);
    }

    private static Map<String, ColumnWording> inferred(ArtifactContent content) {
        StatedRecipe recipe = new RecordedProvenance(content.metadata()).recipe();
        Map<String, ColumnWording> wording = new LinkedHashMap<>();
        for (Input input : content.features().inputs()) {
            wording.put(input.column(), new OwnWording(content, input, recipe.wordingOf(input.column())).infer());
        }
        return wording;
    }

    private ColumnWording infer() {
        ReasonEntry entry = entryOf(input.feature());
        Map<Part, String> parts = new TreeMap<>(stated.sentences());
        parts.keySet().removeAll(Set.of(Part.CODE, Part.POSITIVE));
        if (!cameFromRecipe(entry.negative())) {
            parts.keySet().removeAll(Set.of(Part.LOW, Part.HIGH, Part.BOTH, Part.NEGATIVE));
            written(entry.negative()).ifPresent(sentence -> parts.put(Part.NEGATIVE, sentence));
        }
        given(entry.code()).ifPresent(code -> parts.put(Part.CODE, code));
        written(entry.positive()).ifPresent(sentence -> parts.put(Part.POSITIVE, sentence));
        sentenceOf(input.missingFlag()).ifPresent(sentence -> parts.put(Part.MISSING, sentence));
        Map<Double, String> special = new TreeMap<>();
        Map<Double, String> specialCodes = new TreeMap<>();
        Map<Double, FlagExtras> specialExtras = new TreeMap<>();
        for (Input.SpecialValue code : input.specialValues()) {
            specialExtras.put(
                    code.value(),
                    extrasOf(code.flag()).over(stated.specialExtras().getOrDefault(code.value(), FlagExtras.NONE)));
            sentenceOf(code.flag())
                    .or(() -> Optional.ofNullable(stated.special().get(code.value())))
                    .ifPresent(sentence -> special.put(code.value(), sentence));
            codeOf(code.flag())
                    .or(() -> Optional.ofNullable(stated.specialCodes().get(code.value())))
                    .ifPresent(own -> specialCodes.put(code.value(), own));
        }
        return new ColumnWording(
                stated.displayName(),
                parts,
                special,
                stated.groups(),
                codeOf(input.missingFlag()).or(stated::missingCode),
                specialCodes,
                extrasOf(input.missingFlag()).over(stated.missingExtras()),
                specialExtras,
                entry.suppress() || stated.suppress());
    }

    /** From a recipe, a feature's adverse sentence is a copy or is generated. Any other is that of a dictionary. */
    private boolean cameFromRecipe(@Nullable String negative) {
        return negative != null
                && (isGenerated(negative)
                        || Stream.of(Part.LOW, Part.HIGH, Part.BOTH, Part.NEGATIVE)
                                .anyMatch(part ->
                                        negative.equals(stated.sentences().get(part))));
    }

    private Optional<String> sentenceOf(OptionalInt flag) {
        return entryOf(flag).flatMap(entry -> written(entry.negative()));
    }

    private Optional<String> codeOf(OptionalInt flag) {
        return entryOf(flag).filter(entry -> !isDerived(entry)).flatMap(entry -> given(entry.code()));
    }

    /** The flags of a suppressed column are suppressed with it, and need no mask of their own. */
    private FlagExtras extrasOf(OptionalInt flag) {
        boolean withColumn = entryOf(input.feature()).suppress();
        return entryOf(flag)
                .map(entry -> new FlagExtras(written(entry.positive()), entry.suppress() && !withColumn))
                .orElse(FlagExtras.NONE);
    }

    /** Whether a generated favourable sentence shows that the compiler made a flag's entry from its column's. */
    private static boolean isDerived(ReasonEntry ofFlag) {
        return given(ofFlag.positive()).filter(OF_FLAG.asMatchPredicate()).isPresent();
    }

    private Optional<ReasonEntry> entryOf(OptionalInt flag) {
        return flag.stream().mapToObj(this::entryOf).findAny();
    }

    private ReasonEntry entryOf(int feature) {
        return content.reasons().getOrDefault(content.features().names().get(feature), ReasonEntry.ABSENT);
    }

    private Optional<String> written(@Nullable String sentence) {
        return given(sentence).filter(text -> !isGenerated(text));
    }

    private static Optional<String> given(@Nullable String text) {
        return Optional.ofNullable(text).filter(some -> !some.isBlank());
    }

    /** A user's own sentence may end as the generic one does, so the whole of it is compared. */
    private boolean isGenerated(String sentence) {
        return OF_FLAG.matcher(sentence).matches()
                || input.features().stream()
                        .flatMap(feature -> Stream.of(
                                content.features().names().get(feature),
                                content.features().label(feature)))
                        .anyMatch(name -> sentence.equals(name + " increased the estimated risk.")
                                || sentence.equals(name + " reduced the estimated risk."));
    }
}
