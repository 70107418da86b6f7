package dev.compileml4j.compiler.recipe;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Where a recipe file says what, so that a fault which is found later can name its line.
 *
 * @param file what messages call the recipe
 */
public record RecipeLines(String file, List<Place> places) {
    public static final RecipeLines NONE = new RecipeLines("", List.of());

    /**
     * A key of the recipe.
     *
     * @param setting the option that it sets, or {@link Setting#RECIPE} for what only a recipe can say
     * @param column the column that it names or belongs to; empty if there is none
     */
    public record Place(Setting setting, String column, String key, int line) {
        boolean names(String name) {
            return column.strip().equalsIgnoreCase(name.strip());
        }
    }

    public RecipeLines {
        places = List.copyOf(places);
    }

    /** A fault of one key of a column. It has a line if the recipe has that key. */
    public Problem fault(CompileCode code, String column, String key, Sentence predicate) {
        Problem problem = code.of(
                        Sentence.of("column " + Records.quote(column) + ": ").then(predicate))
                .inColumn(column);
        return first(place -> place.key.equals(key) && place.names(column))
                .map(place -> problem.inFile(file).atLine(place.line))
                .orElse(problem);
    }

    /** The same problem on the recipe's line and in its words, if it is about an option that the recipe sets. */
    public Problem located(Problem problem) {
        if (problem.line().isPresent() || problem.row().isPresent()) {
            return problem;
        }
        Function<Setting, Optional<Place>> placeOf = setting -> first(place ->
                place.setting == setting && problem.column().map(place::names).orElse(true));
        Optional<Place> place = problem.settings().stream()
                .map(placeOf)
                .flatMap(Optional::stream)
                .findFirst();
        if (place.isEmpty()) {
            return problem;
        }
        Sentence sentence = problem.sentence()
                .replacing(
                        option -> placeOf.apply(option.setting()).map(known -> "the key " + Records.quote(known.key)));
        return problem.withSentence(sentence).inFile(file).atLine(place.get().line);
    }

    /** Runs a reading of the table, whose refusals are then {@linkplain #located located}. */
    public <T> T locating(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (TableException | CompileRefusal refusal) {
            List<Problem> located =
                    refusal.problems().stream().map(this::located).toList();
            if (located.equals(refusal.problems())) {
                throw refusal;
            }
            throw refusal instanceof TableException ? new TableException(located) : new CompileRefusal(located);
        }
    }

    private Optional<Place> first(Predicate<Place> wanted) {
        return places.stream().filter(wanted).findFirst();
    }
}
