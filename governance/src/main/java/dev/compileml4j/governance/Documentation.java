package dev.compileml4j.governance;

import dev.compileml4j.governance.documentation.Dossier;
import dev.compileml4j.governance.documentation.Fact;
import dev.compileml4j.governance.documentation.Topic;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What a model is for, what it was made from and how it has changed, as a {@link Report} shows it. The owner's
 * statements come from the metadata of the recipe, and are empty where it has none.
 *
 * <pre>{@code
 * for (Documentation.Step step : Documentation.of(artifact).lineage()) {
 *     System.out.println(step.account());
 * }
 * }</pre>
 */
public final class Documentation {
    /**
     * Something that the modeller fixed in one column.
     *
     * @param choice the recipe's key, such as "cuts", or "special -9" for one special code
     * @param value in words
     */
    public record HandEdit(String column, String choice, String value) {}

    /**
     * One step in the making of the artifact.
     *
     * @param fromHash of the artifact that it changed; empty for the compilation
     * @param toHash of the artifact that it made; empty where the record has a gap
     */
    public record Step(Kind kind, String account, Optional<String> fromHash, Optional<String> toHash) {
        public enum Kind {
            COMPILATION,
            RECALIBRATION,
            POLICY
        }
    }

    private final Dossier dossier;

    Documentation(Dossier dossier) {
        this.dossier = dossier;
    }

    public static Documentation of(Artifact artifact) {
        return new Documentation(Dossier.of(Artifacts.content(artifact), artifact.hash(), Map.of()));
    }

    public Optional<String> title() {
        return dossier.statements().on(Topic.TITLE);
    }

    public Optional<String> owner() {
        return dossier.statements().on(Topic.OWNER);
    }

    public Optional<String> purpose() {
        return dossier.statements().on(Topic.PURPOSE);
    }

    public Optional<String> sampleWindow() {
        return dossier.statements().on(Topic.SAMPLE_WINDOW);
    }

    public Optional<String> exclusions() {
        return dossier.statements().on(Topic.EXCLUSIONS);
    }

    /** The other keys of the recipe's metadata, each with its value in one line. */
    public Map<String, String> otherStatements() {
        return byName(dossier.statements().others());
    }

    /** What the artifact records of its training table, in words, under the report's headings. */
    public Map<String, String> sample() {
        return byName(dossier.sample());
    }

    /** The SHA-256 of the recipe's values, if the model was compiled from a recipe file. */
    public Optional<String> recipeDigest() {
        return dossier.recipe().digest();
    }

    /** The recorded options of the compilation, by their keys in a recipe. */
    public Map<String, String> options() {
        return byName(dossier.recipe().options());
    }

    public List<HandEdit> handEdits() {
        return dossier.recipe().edits().stream()
                .map(edit -> new HandEdit(edit.column(), edit.choice(), edit.value()))
                .toList();
    }

    /** The compilation, and then each recalibration and policy. */
    public List<Step> lineage() {
        return dossier.lineage().steps().stream()
                .map(step -> new Step(
                        Step.Kind.valueOf(step.kind().toUpperCase(Locale.ROOT)),
                        step.account(),
                        step.fromHash(),
                        step.toHash()))
                .toList();
    }

    /** False if steps may be missing or out of order, as when an earlier release kept only the last of each kind. */
    public boolean lineageIsComplete() {
        return dossier.lineage().complete();
    }

    /** The {@code documentation} that {@code inspect} prints. */
    public String toJson() {
        return JsonWriter.indented(dossier.toJson());
    }

    private static Map<String, String> byName(List<Fact> facts) {
        Map<String, String> texts = new LinkedHashMap<>();
        facts.forEach(fact -> texts.put(fact.name(), fact.text()));
        return Collections.unmodifiableMap(texts);
    }
}
