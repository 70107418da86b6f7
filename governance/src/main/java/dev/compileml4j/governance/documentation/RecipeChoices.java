package dev.compileml4j.governance.documentation;

import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The options of a compilation, and what the modeller set by hand in each column.
 *
 * @param digest of the recipe's values, if there was a recipe file
 * @param options those that the artifact records, defaults included. Empty if another compiler made it
 * @param edits by column, in alphabetical order
 */
public record RecipeChoices(Optional<String> digest, List<Fact> options, List<Edit> edits) {
    /** What was set by hand, where the choice is such as "cuts" or "direction". */
    public record Edit(String column, String choice, String value) {}

    /** An option under the recipe's name for it, and its place in the metadata. */
    private record Recorded(String name, String member, String key) {}

    private static final List<Recorded> OPTIONS = List.of(
            new Recorded("style", "recipe", "style"),
            new Recorded("points", "recipe", "points"),
            new Recorded("only", "recipe", "only"),
            new Recorded("include", "options", "include"),
            new Recorded("categorical", "options", "categorical"),
            new Recorded("special_values", "options", "special_values"),
            new Recorded("min_bin_rows", "recipe", "min_bin_rows"),
            new Recorded("min_bin_share", "recipe", "min_bin_share"),
            new Recorded("teacher", "options", "teacher_column"),
            new Recorded("trees", "options", "trees"),
            new Recorded("depth", "options", "depth"),
            new Recorded("seed", "options", "seed"),
            new Recorded("threshold_decimals", "options", "threshold_decimals"),
            new Recorded("bands.method", "bands", "method"),
            new Recorded("bands.most", "bands", "requested"),
            new Recorded("bands.min_share", "options", "min_band_share"),
            new Recorded("bands.pds", "options", "band_pds"));

    static RecipeChoices of(RecordedProvenance recorded) {
        List<Fact> options = new ArrayList<>();
        for (Recorded option : OPTIONS) {
            recorded.at(option.member(), option.key())
                    .map(Statements::text)
                    .filter(text -> !text.isEmpty())
                    .ifPresent(text -> options.add(new Fact(option.name(), text)));
        }
        ModelDesign design = recorded.design();
        design.pairs()
                .ifPresent(pairs -> options.add(new Fact(
                        "pairs",
                        pairs.isEmpty()
                                ? "none"
                                : pairs.stream()
                                        .map(pair -> pair.first() + " × " + pair.second())
                                        .collect(Collectors.joining("; ")))));

        List<Edit> edits = new ArrayList<>();
        design.columns().forEach((column, stated) -> addDesign(edits, column, stated));
        // A distilled model's directions are recorded together with those that it inherits.
        String whose =
                recorded.origin().equals(Optional.of(ModelOrigin.DISTILLED)) ? " (by hand, or the source model’s)" : "";
        byColumn(recorded, "monotone")
                .forEach((column, sign) -> edits.add(new Edit(column, "direction", direction(sign) + whose)));
        byColumn(recorded, "baseline")
                .forEach((column, value) -> edits.add(new Edit(column, "baseline", Statements.text(value))));
        edits.sort(Comparator.comparing(Edit::column));
        return new RecipeChoices(recorded.recipe().sha256(), List.copyOf(options), List.copyOf(edits));
    }

    private static Map<String, Json> byColumn(RecordedProvenance recorded, String option) {
        return recorded.at("options", option)
                .filter(Json.Obj.class::isInstance)
                .map(values -> ((Json.Obj) values).members())
                .orElse(Map.of());
    }

    private static String direction(Json sign) {
        return switch (Statements.text(sign)) {
            case "1" -> "risk may not fall as it rises";
            case "-1" -> "risk may not rise as it rises";
            default -> "left free";
        };
    }

    private static void addDesign(List<Edit> edits, String column, ColumnDesign stated) {
        stated.cuts()
                .ifPresent(cuts -> edits.add(new Edit(
                        column,
                        "cuts",
                        cuts.isEmpty()
                                ? "none, so it is one bin"
                                : cuts.stream().map(ShortestDouble::brief).collect(Collectors.joining("; ")))));
        if (!stated.groups().isEmpty()) {
            edits.add(new Edit(
                    column,
                    "groups",
                    stated.groups().stream()
                            .map(group ->
                                    group.stream().map(TrainingSample::quoted).collect(Collectors.joining(", ")))
                            .collect(Collectors.joining("; "))));
        }
        if (!stated.points().isEmpty()) {
            edits.add(new Edit(
                    column,
                    "points",
                    stated.points().stream().map(String::valueOf).collect(Collectors.joining("; "))));
        }
        if (stated.missing() != Treatment.Rule.LEARNED) {
            edits.add(new Edit(column, "missing", treatment(stated.missing())));
        }
        Set<Double> codes = new TreeSet<>(stated.special().keySet());
        codes.addAll(stated.specialNames().keySet());
        for (double code : codes) {
            String name = Optional.ofNullable(stated.specialNames().get(code))
                    .map(text -> TrainingSample.quoted(text) + ", ")
                    .orElse("");
            edits.add(new Edit(
                    column, "special " + ShortestDouble.brief(code), name + treatment(stated.treatmentOf(code))));
        }
    }

    private static String treatment(Treatment treatment) {
        if (treatment instanceof Treatment.FixedPoints fixed) {
            return fixed.points() + " points";
        }
        return switch ((Treatment.Rule) treatment) {
            case LEARNED -> "scored by its own outcomes";
            case NEUTRAL -> "scored as the average value";
            case WORST -> "scored as the riskiest value";
            case REJECT -> "gets no decision";
        };
    }
}
