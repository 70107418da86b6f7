package dev.compileml4j.compiler;

import dev.compileml4j.compiler.input.ColumnOptions;
import dev.compileml4j.compiler.recipe.RecipeLines;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.provenance.StatedRecipe;
import dev.compileml4j.runtime.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The choices that only a recipe can make, under the names that the user typed. An option that names a column itself
 * overrides that column's recipe.
 *
 * @param pairs the only pairs that may interact; absent to search for them
 * @param recipe the file that some of the options came from
 */
record HandChoices(
        Map<String, ColumnRecipe> columns,
        Optional<List<ColumnPair>> pairs,
        Json.Obj metadata,
        Optional<Recipe> recipe) {
    HandChoices {
        columns = Collections.unmodifiableMap(new TreeMap<>(columns));
    }

    /** Without what a recipe file says of the columns that later options leave out. */
    HandChoices keeping(List<String> only, List<String> ignore) {
        if (recipe.isEmpty()) {
            return this;
        }
        Predicate<String> kept =
                name -> !DesignRules.lists(ignore, name) && (only.isEmpty() || DesignRules.lists(only, name));
        Map<String, ColumnRecipe> remaining = new TreeMap<>(columns);
        remaining.keySet().removeIf(kept.negate());
        return new HandChoices(
                remaining,
                pairs.map(all -> all.stream()
                        .filter(pair -> kept.test(pair.first()) && kept.test(pair.second()))
                        .toList()),
                metadata,
                recipe);
    }

    RecipeLines lines() {
        return recipe.map(file -> file.lines).orElse(RecipeLines.NONE);
    }

    /** A later list adds to the recipe's, so that naming one more column never lets another in unnoticed. */
    List<String> list(Setting setting, List<String> more) {
        List<String> own =
                recipe.map(file -> file.lists.getOrDefault(setting, List.of())).orElse(List.of());
        return Stream.concat(own.stream(), more.stream()).distinct().toList();
    }

    /** The recipe's bands give way to later options that ask for bands of the other kind. */
    BandOptions bands(BandOptions given) {
        BandOptions own = recipe.map(file -> file.bands).orElse(given);
        boolean searched = given.method().isPresent() || given.most().isPresent();
        BandOptions fixed = given.isExplicit() || searched ? given : own;
        BandOptions search = given.isExplicit() ? given : own;
        return new BandOptions(
                given.method().or(search::method),
                given.most().isPresent() ? given.most() : search.most(),
                given.minShare(),
                fixed.edges(),
                fixed.pds(),
                fixed.points(),
                given.labels().isEmpty() ? own.labels() : given.labels());
    }

    Map<String, Integer> monotone(Map<String, Integer> overrides) {
        return merged(column -> column.direction.stream().boxed().findAny(), overrides, (own, override) -> override);
    }

    Map<String, Double> baseline(Map<String, Double> overrides) {
        return merged(column -> column.baseline.stream().boxed().findAny(), overrides, (own, override) -> override);
    }

    Map<String, List<Double>> specialValues(Map<String, List<Double>> more) {
        return merged(
                column -> Optional.of(column.codes).filter(codes -> !codes.isEmpty()),
                more,
                (own, added) -> Stream.concat(own.stream(), added.stream())
                        .sorted()
                        .distinct()
                        .toList());
    }

    /** Groups make a column a category, even if its labels are numbers. */
    List<String> categorical(List<String> stated) {
        Stream<String> grouped = columns.entrySet().stream()
                .filter(column -> !column.getValue().design.groups().isEmpty())
                .map(Map.Entry::getKey);
        return list(Setting.CATEGORICAL, Stream.concat(stated.stream(), grouped).toList());
    }

    Map<String, ColumnDesign> designs() {
        Map<String, ColumnDesign> designs = new TreeMap<>();
        columns.forEach((name, column) -> designs.put(name, column.design));
        return designs;
    }

    boolean fixesPoints() {
        return columns.values().stream()
                .anyMatch(column -> !column.design.points().isEmpty());
    }

    private <T> Map<String, T> merged(
            Function<ColumnRecipe, Optional<T>> part, Map<String, T> others, BinaryOperator<T> both) {
        Map<String, T> merged = new TreeMap<>();
        columns.forEach((name, column) -> part.apply(column).ifPresent(value -> merged.put(name, value)));
        Header own = Header.of("the recipe", List.copyOf(columns.keySet()));
        others.forEach((name, value) -> merged.merge(spelling(own, name), value, both));
        return Collections.unmodifiableMap(merged);
    }

    /** What the artifact records, given the design as the table spells it. */
    StatedRecipe stated(ColumnOptions options, ModelDesign design) {
        Header table = Header.of("the table", List.copyOf(design.columns().keySet()));
        Map<String, ColumnWording> wording = new TreeMap<>();
        columns.forEach((name, column) -> wording.put(spelling(table, name), column.wording));
        return new StatedRecipe(
                recipe.map(Recipe::digest), design, options.prohibited(), options.only(), wording, metadata);
    }

    private static String spelling(Header names, String name) {
        return names.find(name).stream().mapToObj(names::name).findAny().orElse(name);
    }
}
