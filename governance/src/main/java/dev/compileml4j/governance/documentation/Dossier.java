package dev.compileml4j.governance.documentation;

import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that is documented of a model without reading a table.
 *
 * @param sample empty if the artifact records no training table
 */
public record Dossier(
        Statements statements, List<Fact> sample, RecipeChoices recipe, Lineage lineage, Optional<OddsScale> odds) {
    /** What is given takes the place of what the recipe stated. */
    public static Dossier of(ArtifactContent content, String hash, Map<Topic, String> given) {
        RecordedProvenance recorded = new RecordedProvenance(content.metadata());
        return new Dossier(
                new Statements(recorded.recipe().metadata(), given),
                TrainingSample.of(recorded),
                RecipeChoices.of(recorded),
                Lineage.of(recorded, hash),
                OddsScale.of(content, recorded));
    }

    public Json.Obj toJson() {
        Json.Obj json = Json.object();
        for (Topic topic : Topic.values()) {
            json = json.with(topic.key(), orNull(statements.on(topic)));
        }
        return json.with("other", facts(statements.others()))
                .with("sample", facts(sample))
                .with("recipe_sha256", orNull(recipe.digest()))
                .with("options", facts(recipe.options()))
                .with(
                        "hand_edits",
                        Json.array(
                                recipe.edits(),
                                edit -> Json.object()
                                        .with("column", edit.column())
                                        .with("choice", edit.choice())
                                        .with("value", edit.value())))
                .with("odds", odds.map(Dossier::odds).orElse(Json.NULL))
                .with("lineage_complete", lineage.complete())
                .with(
                        "lineage",
                        Json.array(
                                lineage.steps(),
                                step -> Json.object()
                                        .with("kind", step.kind())
                                        .with("account", step.account())
                                        .with("from_hash", orNull(step.fromHash()))
                                        .with("to_hash", orNull(step.toHash()))));
    }

    private static Json odds(OddsScale odds) {
        return Json.object()
                .with("points_to_double", odds.pointsToDouble())
                .with("holds_for_pd", odds.holdsForPd())
                .with("account", odds.sentence());
    }

    private static Json facts(List<Fact> facts) {
        return Json.array(facts, fact -> Json.object().with("name", fact.name()).with("text", fact.text()));
    }

    private static Json orNull(Optional<String> text) {
        return text.map(Json::of).orElse(Json.NULL);
    }
}
