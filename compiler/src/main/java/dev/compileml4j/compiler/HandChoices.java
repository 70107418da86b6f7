package dev.compileml4j.compiler;

import dev.compileml4j.compiler.input.ColumnOptions;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.provenance.StatedRecipe;
import dev.compileml4j.runtime.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The choices that only a recipe can make, under the names that the user typed. An option that names a column itself
 * overrides that column's recipe.
 *
 * @param pairs the only pairs that may interact; absent to search for them
 */
record HandChoices(Map<String, ColumnRecipe> columns, Optional<List<ColumnPair>> pairs, Json.Obj metadata) {
    HandChoices {
        columns = Collections.unmodifiableMap(new TreeMap<>(columns));
    }

    Map<String, Integer> monotone(Map<String, Integer> overrides) {
        return merged(column -> column.direction.stream().boxed().findAny(), overrides);
    }

    Map<String, Double> baseline(Map<String, Double> overrides) {
        return merged(column -> column.baseline.stream().boxed().findAny(), overrides);
    }

    Map<String, List<Double>> specialValues(Map<String, List<Double>> overrides) {
        return merged(column -> Optional.of(column.codes).filter(codes -> !codes.isEmpty()), overrides);
    }

    /** Groups make a column a category, even if its labels are numbers. */
    List<String> categorical(List<String> stated) {
        Stream<String> grouped = columns.entrySet().stream()
                .filter(column -> !column.getValue().design.groups().isEmpty())
                .map(Map.Entry::getKey);
        return Stream.concat(stated.stream(), grouped).distinct().toList();
    }

    Map<String, ColumnDesign> designs() {
        return merged(column -> Optional.of(column.design), Map.of());
    }

    boolean fixesPoints() {
        return columns.values().stream()
                .anyMatch(column -> !column.design.points().isEmpty());
    }

    private <T> Map<String, T> merged(Function<ColumnRecipe, Optional<T>> part, Map<String, T> overrides) {
        Map<String, T> merged = new TreeMap<>();
        columns.forEach((name, column) -> part.apply(column).ifPresent(value -> merged.put(name, value)));
        merged.putAll(overrides);
        return Collections.unmodifiableMap(merged);
    }

    /** What the artifact records. */
    StatedRecipe stated(ColumnOptions options, ModelDesign design) {
        return new StatedRecipe(
                Optional.empty(),
                design,
                options.prohibited(),
                options.only(),
                merged(column -> Optional.of(column.wording), Map.of()),
                metadata);
    }
}
