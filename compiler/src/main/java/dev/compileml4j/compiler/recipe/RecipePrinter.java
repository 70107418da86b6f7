package dev.compileml4j.compiler.recipe;

import dev.compileml4j.compiler.yaml.YamlText;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.LooseNumber;
import dev.compileml4j.formats.stated.ModelReadingJson;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardScale;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.notice.OwnWording;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.StatedRecipe;
import dev.compileml4j.model.provenance.StatedRecipeJson;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The recipe that an artifact shows: what was stated, with every automatic choice written out beside it. */
public final class RecipePrinter {
    static final String BY_HAND = "set by hand";

    private final ArtifactContent content;
    private final RecordedProvenance recorded;
    private final StatedRecipe stated;
    private final ModelDesign design;
    private final Optional<Card> card;

    /** The inputs, and the columns that the modeller shaped or that a source model needs although no tree uses them. */
    private final Set<String> columns = new LinkedHashSet<>();

    private final YamlText yaml = new YamlText();

    private RecipePrinter(ArtifactContent content) {
        this.content = content;
        recorded = new RecordedProvenance(content.metadata());
        stated = recorded.recipe();
        design = stated.design();
        card = Card.of(content);
        content.features().inputs().forEach(input -> columns.add(input.column()));
        columns.addAll(design.columns().keySet());
        design.pairs().orElse(List.of()).forEach(pair -> columns.addAll(List.of(pair.first(), pair.second())));
        if (recorded.at("source_format").isPresent()) {
            recorded.unusedColumns().forEach(unused -> columns.add(unused.name()));
        }
    }

    public static String print(Artifact artifact) {
        RecipePrinter printer = new RecipePrinter(Artifacts.content(artifact));
        printer.introduction(artifact.hash());
        printer.roles();
        printer.fitting();
        printer.bands();
        printer.inputs();
        printer.columnRecipes();
        return printer.yaml.toString();
    }

    private void introduction(String hash) {
        yaml.comment("The recipe of the artifact " + hash + ".");
        yaml.comment("Compile it to refit within these bins. Remove a column's key to have it chosen afresh.");
        yaml.comment(
                "Bins that were chosen on the same rows flatter the cross-validated Gini, so judge a refit on other rows.");
        stated.sha256().ifPresent(digest -> yaml.comment("It was compiled from the recipe " + digest + "."));
        if (recorded.origin().isEmpty()) {
            yaml.comment("Another compiler made it, so this shows only what its trees and tables reveal.");
        }
        if (recorded.at("source_format").isPresent()) {
            yaml.comment(
                    recorded.origin().filter(ModelOrigin::keepsSource).isPresent()
                            ? "Its trees are an imported model's own, which no recipe reproduces."
                            : "It was distilled from a model file.");
            yaml.comment(
                    "Name that file with the key model to learn from it. Without it, this recipe learns from the outcomes.");
            recorded.at(ModelReadingJson.KEY)
                    .ifPresent(reading ->
                            yaml.comment("With it, add  " + ModelReadingJson.KEY + ": " + JsonWriter.compact(reading)));
        }
        if (card.isEmpty()) {
            yaml.comment(
                    "Its trees are too deep or too many to read as tables, so its automatic bins and pairs are not shown.");
        }
        if (recorded.wasRecalibrated()) {
            yaml.comment("It was recalibrated later, which a recipe does not repeat.");
        }
        if (content.points().filter(points -> !points.pdOnScale()).isPresent()) {
            yaml.comment(
                    "Its PDs no longer follow the scale under points. Compiling this recipe fits them to that scale again.");
        }
        yaml.blankLine();
    }

    private void roles() {
        Optional<Json> outcome = recorded.at("outcome", "column");
        Optional<Json> bad = recorded.at("outcome", "bad_value");
        if (outcome.isPresent() && bad.isPresent()) {
            yaml.put("outcome", Json.object().with("column", outcome.get()).with("bad", bad.get()));
        } else {
            yaml.comment("No outcome is recorded. To learn from one, add  outcome: {column: status, bad: default}");
        }
        option("teacher", "teacher_column");
        option("weight", "weight_column");
        option("count", "count_column");
        option("entity", "entity_column");
        option("date", "date_column");
    }

    private void fitting() {
        yaml.put("style", Json.of(design.scorecard() ? "scorecard" : "accurate"));
        design.points().ifPresent(scale -> yaml.put("points", StatedRecipeJson.scale(scale)));
        design.minBinRows().ifPresent(rows -> yaml.put("min_bin_rows", Json.of(rows)));
        design.minBinShare().ifPresent(share -> yaml.put("min_bin_share", Json.of(share)));
        Stream.of("depth", "trees", "seed", "threshold_decimals").forEach(key -> option(key, key));
        yaml.put("missing_policy", Json.of(content.features().missingPolicy().spelling()));
        yaml.put("top_k", Json.of(content.topK()));
        if (!stated.metadata().members().isEmpty()) {
            yaml.put("metadata", stated.metadata());
        }
    }

    /** Edges that a method found are not written out, since they are scores, which a refit moves. */
    private void bands() {
        List<String> labels = content.bands().labels();
        boolean named = IntStream.range(0, labels.size())
                .anyMatch(band -> !labels.get(band).equals(String.format(Locale.ROOT, "G%02d", band + 1)));
        Map<String, Json> bands = new LinkedHashMap<>();
        Optional<Json> pds = recorded.at("options", "band_pds").filter(RecipePrinter::hasItems);
        if (pds.isPresent()) {
            bands.put("pds", pds.get());
        } else if (recorded.bandsWereGiven() && labels.size() > 1) {
            // Points mean the same after a refit, and scores do not.
            Optional<Points> points = content.points();
            bands.put(
                    points.isPresent() ? "points" : "edges",
                    Json.array(
                            content.bands().edgesInt().subList(1, labels.size()),
                            edge -> Json.of(points.isPresent() ? points.get().of(edge - 1) : edge.longValue())));
        } else if (recorded.origin().isPresent() && !recorded.bandsWereGiven()) {
            recorded.at("bands", "method").ifPresent(method -> bands.put("method", method));
            recorded.at("bands", "requested").filter(most -> !named).ifPresent(most -> bands.put("most", most));
            recorded.at("options", "min_band_share").ifPresent(share -> bands.put("min_share", share));
        } else {
            bands.put("most", Json.of(labels.size()));
        }
        if (named) {
            bands.put("labels", Json.array(labels, Json::of));
        }
        yaml.put("bands", new Json.Obj(bands));
    }

    private void inputs() {
        yaml.blankLine();
        recorded.at("options", "ignore").filter(RecipePrinter::hasItems).ifPresent(names -> yaml.put("ignore", names));
        names("prohibited", stated.prohibited(), "");
        names(
                "only",
                columns,
                stated.only().isEmpty()
                        ? "the inputs; remove this key to offer every column again"
                        : "the inputs, from a list that was " + BY_HAND);
        List<String> unused =
                recorded.unusedColumns().stream().map(UnusedColumn::name).toList();
        if (!unused.isEmpty()) {
            yaml.comment("No tree uses " + Records.quote(unused) + ".");
        }
        List<Json> included = recorded.at("options", "include").orElse(Json.NULL) instanceof Json.Array list
                ? list.items()
                : List.of();
        names(
                "include",
                columns.stream()
                        .filter(column -> included.stream()
                                .anyMatch(name -> name instanceof Json.Text text
                                        && text.value().strip().equalsIgnoreCase(column)))
                        .toList(),
                "");
        names(
                "categorical",
                content.features().inputs().stream()
                        .filter(RecipePrinter::couldPassForNumber)
                        .map(Input::column)
                        .toList(),
                "");
        design.pairs()
                .map(pairs -> pairs.stream()
                        .map(pair -> List.of(pair.first(), pair.second()))
                        .toList())
                .or(() -> card.map(RecipePrinter::pairsOf))
                .ifPresentOrElse(
                        pairs -> yaml.put(
                                "pairs",
                                Json.array(pairs, pair -> Json.array(pair, Json::of)),
                                design.pairs().isPresent() ? BY_HAND : ""),
                        () -> yaml.put("pairs", Json.of("auto")));
    }

    private static List<List<String>> pairsOf(Card card) {
        return card.grids().stream()
                .map(grid -> List.of(
                        card.table(grid.rows()).column(),
                        card.table(grid.columns()).column()))
                .toList();
    }

    private static boolean couldPassForNumber(Input input) {
        return input instanceof Input.NumericCategory
                || (input instanceof Input.TextCategory text
                        && !text.isBoolean()
                        && text.labels().stream().anyMatch(LooseNumber::isBare));
    }

    private void columnRecipes() {
        yaml.blankLine();
        card.ifPresent(tables -> yaml.comment((content.points().isPresent()
                        ? "Points are higher for safer"
                        : "Points are those of the score, higher for riskier")
                + ", and start from a base of "
                + CardScale.of(content, tables).basePoints(tables).toPlainString() + "."));
        YamlText blocks = yaml.block("columns");
        Map<String, ColumnWording> own = OwnWording.of(content);
        for (String column : columns) {
            ColumnWording wording = own.getOrDefault(column, stated.wordingOf(column));
            new ColumnPrinter(content, recorded, stated, wording, card, column).print(blocks);
        }
    }

    private void option(String key, String recordedAs) {
        recorded.at("options", recordedAs).ifPresent(value -> yaml.put(key, value));
    }

    private void names(String key, Collection<String> names, String remark) {
        if (!names.isEmpty()) {
            yaml.put(key, Json.array(names, Json::of), remark);
        }
    }

    private static boolean hasItems(Json value) {
        return value instanceof Json.Array list && !list.items().isEmpty();
    }
}
