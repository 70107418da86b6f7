package dev.compileml4j.compiler.recipe;

import static dev.compileml4j.compiler.recipe.RecipePrinter.BY_HAND;

import dev.compileml4j.compiler.yaml.YamlText;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.CardScale;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.WholeEffect;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.StatedRecipe;
import dev.compileml4j.model.provenance.StatedRecipeJson;
import dev.compileml4j.model.provenance.WordingJson;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One column of a printed recipe. */
final class ColumnPrinter {
    private final ArtifactContent content;
    private final RecordedProvenance recorded;
    private final Optional<Card> card;
    private final String column;
    private final ColumnDesign design;
    private final ColumnWording wording;

    /** Absent if no tree uses the column. The table is absent too if the trees are deep. */
    private final Optional<Input> input;

    private final Optional<Characteristic> table;

    ColumnPrinter(
            ArtifactContent content,
            RecordedProvenance recorded,
            StatedRecipe stated,
            ColumnWording wording,
            Optional<Card> card,
            String column) {
        this.content = content;
        this.recorded = recorded;
        this.card = card;
        this.column = column;
        design = stated.design().column(column);
        this.wording = wording;
        input = content.features().inputs().stream()
                .filter(one -> one.column().equals(column))
                .findAny();
        table = card.flatMap(tables -> tables.table(column));
    }

    void print(YamlText columns) {
        YamlText yaml = columns.block(column);
        table.ifPresent(lines -> yaml.comment(EvidenceComment.of(lines, CardScale.of(content, card.orElseThrow()))));
        if (input.isEmpty()) {
            yaml.comment("No tree uses it.");
        }
        input.map(used -> content.features()
                        .displayNames()
                        .get(content.features().names().get(used.feature())))
                .filter(name -> !name.equals(column) && !name.isBlank())
                .or(wording::displayName)
                .ifPresent(name -> yaml.put("display_name", Json.of(name)));
        bins(yaml);
        if (!design.points().isEmpty()) {
            yaml.put("points", Json.array(design.points(), points -> Json.of(points.longValue())), BY_HAND);
        }
        direction(yaml);
        recorded.at("options", "baseline", column).ifPresent(value -> yaml.put("baseline", value, BY_HAND));
        if (content.features().missingPolicy() != MissingPolicy.REJECT) {
            missing(yaml);
        }
        specialCodes(yaml);
        Json.Obj reason = reason();
        if (!reason.members().isEmpty()) {
            yaml.put("reason", reason);
        }
    }

    private void missing(YamlText yaml) {
        if (design.missing() != Treatment.Rule.LEARNED) {
            yaml.put("missing", StatedRecipeJson.treatment(design.missing()), BY_HAND);
        } else if (content.features().requiredColumns().contains(column)) {
            yaml.put(
                    "missing",
                    StatedRecipeJson.treatment(Treatment.Rule.REJECT),
                    "the source's score for a gap is unknown");
        } else {
            yaml.put("missing", StatedRecipeJson.treatment(design.missing()));
        }
    }

    /** An unused column may have sentences for codes that came from an option, which a recipe would refuse. */
    private Json.Obj reason() {
        Map<Double, String> special = new TreeMap<>(wording.special());
        Map<Double, String> specialCodes = new TreeMap<>(wording.specialCodes());
        Map<Double, FlagExtras> specialExtras = new TreeMap<>(wording.specialExtras());
        specialExtras.keySet().retainAll(codes());
        special.keySet().retainAll(codes());
        specialCodes.keySet().retainAll(codes());
        return WordingJson.of(new ColumnWording(
                Optional.empty(),
                wording.sentences(),
                special,
                wording.groups(),
                wording.missingCode(),
                specialCodes,
                wording.missingExtras(),
                specialExtras,
                wording.suppress()));
    }

    private void bins(YamlText yaml) {
        String remark = design.hasOwnBins() ? BY_HAND : "";
        if (isBoolean() && design.cuts().isPresent()) {
            List<List<Boolean>> groups = design.cuts().get().isEmpty()
                    ? List.of(List.of(false, true))
                    : List.of(List.of(false), List.of(true));
            yaml.put(
                    "groups",
                    Json.array(groups, group -> Json.array(group, truth -> Json.of(truth.booleanValue()))),
                    remark);
        } else if (!design.groups().isEmpty()) {
            // Fixed points go by position, so the labels that the learner placed cannot join the list.
            List<List<String>> groups =
                    table.isPresent() && design.points().isEmpty() ? foundGroups() : design.groups();
            yaml.put(
                    "groups",
                    Json.array(groups, group -> Json.array(group, Json::of)),
                    groups.size() > design.groups().size() ? "partly " + BY_HAND : remark);
        } else if (design.cuts().isPresent()) {
            yaml.put("cuts", Json.array(design.cuts().get(), Json::of), remark);
        } else if (isNumber() && table.isPresent()) {
            List<Double> cuts = lineBins()
                    .flatMap(bin -> bin.range().stream())
                    .map(Bin.Range::upTo)
                    .filter(Double::isFinite)
                    .toList();
            boolean fits = cuts.size() < ColumnDesign.MOST_BINS;
            yaml.put(
                    "cuts",
                    fits ? Json.array(cuts, Json::of) : Json.of("auto"),
                    fits ? "" : "it has more bins than a recipe may set");
        } else if (!isBoolean() && !isImported() && !foundGroups().isEmpty()) {
            yaml.put("groups", Json.array(foundGroups(), group -> Json.array(group, Json::of)));
        }
    }

    /** An imported model keeps labels that are too rare for a recipe to name. */
    private boolean isImported() {
        return recorded.at("source_format").isPresent();
    }

    private List<List<String>> foundGroups() {
        return lineBins()
                .filter(bin -> bin.kind() == Bin.Kind.LABELS)
                .map(bin -> Stream.concat(
                                bin.labels().stream(), bin.numbers().stream().map(ShortestDouble::plain))
                        .toList())
                .toList();
    }

    private Stream<Bin> lineBins() {
        return table.stream().flatMap(lines -> lines.lines().stream()).map(CardLine::bin);
    }

    private void direction(YamlText yaml) {
        Optional<Json> byHand = recorded.at("options", "monotone", column);
        if (byHand.isPresent()) {
            yaml.put("direction", byHand.get(), BY_HAND);
            return;
        }
        if (!isNumber() || !design.points().isEmpty()) {
            return;
        }
        List<Integer> declared = content.model().monotoneConstraints();
        int direction =
                declared.isEmpty() ? 0 : declared.get(input.orElseThrow().feature());
        Optional<WholeEffect> effect = table.filter(lines -> lines.ranges() > 1)
                .map(lines -> new WholeEffect(
                        card.orElseThrow(), card.orElseThrow().tables().indexOf(lines)));
        direction = direction == 0 ? effect.map(WholeEffect::direction).orElse(0) : direction;
        if (direction == 0) {
            // A 0 would free the effect of every shape, though the folds may have asked for just one turn.
            yaml.put("direction", Json.of("auto"), effect.isPresent() ? "it turns" : "");
        } else {
            yaml.put("direction", Json.of(direction), direction > 0 ? "risk rises with it" : "risk falls as it rises");
        }
    }

    private Set<Double> codes() {
        Set<Double> codes = new TreeSet<>(design.special().keySet());
        codes.addAll(design.specialNames().keySet());
        input.ifPresent(used -> used.specialValues().forEach(special -> codes.add(special.value())));
        return codes;
    }

    private void specialCodes(YamlText yaml) {
        if (codes().isEmpty()) {
            return;
        }
        YamlText special = yaml.block("special");
        for (double code : codes()) {
            Json.Obj named = Optional.ofNullable(design.specialNames().get(code))
                    .map(name -> Json.object().with("name", name))
                    .orElse(Json.object());
            Treatment treatment = design.treatmentOf(code);
            special.put(
                    ShortestDouble.brief(code),
                    named.with("treatment", StatedRecipeJson.treatment(treatment)),
                    treatment == Treatment.Rule.LEARNED ? "" : BY_HAND);
        }
    }

    private boolean isNumber() {
        return input.filter(Input.Numeric.class::isInstance).isPresent();
    }

    /** An unused boolean is known by its cut, which {@link DesignCheck} made of its groups. */
    private boolean isBoolean() {
        return input.map(used -> used instanceof Input.TextCategory text && text.isBoolean())
                .orElseGet(() -> recorded.unusedColumns().stream()
                        .anyMatch(unused -> unused.name().equals(column) && !unused.isNumber()));
    }
}
