package dev.compileml4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.compiler.Recipe;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipeCommandIT {
    @TempDir
    Path folder;

    private Workspace space;

    @BeforeEach
    void aBookAndARecipe() throws IOException {
        space = new Workspace(folder);
        Files.writeString(folder.resolve("book.csv"), Workspace.book());
        Files.writeString(folder.resolve("recipe.yaml"), """
                outcome: bad
                ignore: [id, weight, teacher]
                prohibited: [sex]
                seed: 3
                trees: 30
                missing_policy: reject
                bands: {edges: [500]}
                columns:
                  utilization: {direction: 1}
                  income: {direction: -1}
                """);
    }

    private String succeeding(String command) {
        return Run.succeeding(space.arguments(command)).out();
    }

    private ArtifactContent compiled(String flags) throws IOException {
        succeeding("compile --csv book.csv --out out.json " + flags);
        return Artifacts.content(Artifact.load(folder.resolve("out.json")));
    }

    @Test
    void onlyTheFlagsThatAreGivenOverrideTheRecipe() throws IOException {
        ArtifactContent content =
                compiled("--recipe recipe.yaml --trees 20 --monotone income=0 --ignore age --n-bands 2");
        RecordedProvenance recorded = new RecordedProvenance(content.metadata());
        assertThat(recorded.at("options", "trees")).contains(Json.of(20));
        assertThat(recorded.at("options", "seed")).contains(Json.of(3));
        assertThat(recorded.at("options", "monotone"))
                .contains(Json.object().with("income", 0).with("utilization", 1));
        assertThat(recorded.at("options", "ignore"))
                .contains(Json.array(List.of("age", "id", "teacher", "weight"), Json::of));
        assertThat(recorded.bandsWereGiven()).isFalse();
        assertThat(content.features().missingPolicy()).isEqualTo(MissingPolicy.REJECT);
    }

    @Test
    void aSweepTakesTheRecipeButVariesItsBands() {
        assertThat(succeeding("sweep --csv book.csv --recipe recipe.yaml --trees 5 --depth 1 --n-bands 2,3")
                        .lines())
                .hasSize(3);
    }

    @Test
    void aMistakeIsRefusedInputAndNamesItsLine() throws IOException {
        Files.writeString(folder.resolve("wrong.yaml"), "outcome: bad\nprohibted: [sex]\n");
        assertThat(Run.failing(1, space.arguments("compile --csv book.csv --recipe wrong.yaml --out out.json")))
                .contains("wrong.yaml, line 2", "Did you mean \"prohibited\"?");
        assertThat(Run.failing(
                        1,
                        space.arguments(
                                "compile --csv book.csv --recipe recipe.yaml --prohibited income --out out.json")))
                .contains("recipe.yaml, line 10", "it is prohibited");
        assertThat(folder.resolve("out.json")).doesNotExist();
    }

    @Test
    void theOneProhibitedColumnIsTheDefaultGroup() throws IOException {
        compiled("--recipe recipe.yaml --missing-policy baseline");
        assertThat(succeeding("fairness out.json --csv book.csv --cutoff 500")).contains("\"group_column\": \"sex\"");
        compiled("--recipe recipe.yaml --prohibited age");
        assertThat(Run.failing(2, space.arguments("fairness out.json --csv book.csv --cutoff 500")))
                .contains("--group-col", "\"age\", \"sex\"");
    }

    /** The model file declares 1, -1, -1, 1, 0 and 1. */
    @Test
    void distillingKeepsTheSourcesDirectionsUnlessOneIsStated() throws IOException {
        Files.copy(Repository.fixture("models/lgb_monotone/model.txt"), folder.resolve("model.txt"));
        Files.copy(Repository.fixture("models/lgb_monotone/rows.csv"), folder.resolve("rows.csv"));
        Files.writeString(
                folder.resolve("distil.yaml"), "model: model.txt\nmode: distill\ncolumns: {income: {direction: 0}}");
        assertThat(succeeding("compile --csv rows.csv --recipe distil.yaml --out out.json"))
                .contains("directions for \"age\", \"debt_ratio\", \"late_payments\", \"utilization\".");
        ArtifactContent content = Artifacts.content(Artifact.load(folder.resolve("out.json")));
        List<String> names = content.features().names();
        assertThat(List.of("utilization", "income", "late_payments"))
                .map(name -> content.model().monotoneConstraints().get(names.indexOf(name)))
                .containsExactly(1, 0, 1);
        succeeding("recipe out.json --out printed.yaml");
        succeeding("compile --csv rows.csv --recipe printed.yaml --model model.txt --out again.json");
    }

    @Test
    void anImportedOrOlderArtifactPrintsARecipeThatCanBeRead() throws IOException {
        Files.copy(Repository.fixture("models/xgb2_reg_d2/model.json"), folder.resolve("model.json"));
        compiled("--model model.json --mode direct");
        String imported = succeeding("recipe out.json");
        assertThat(imported).contains("an imported model's own", "cuts: [");
        assertThat(Recipe.parse(imported).digest()).hasSize(64);
        String older = Run.succeeding("recipe", Repository.fixture("compatibility/v1/decision.json"))
                .out();
        assertThat(Recipe.parse(older).digest()).hasSize(64);
    }
}
