package dev.compileml4j.compiler;

import dev.compileml4j.compiler.input.ColumnOptions;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.recipe.RecipeLines;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.binning.BinningRules;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The checks on a hand-set design that need no data. They find every fault, with its line where a recipe has one. */
final class DesignRules {
    private final CompileOptions options;
    private final ColumnOptions columns;
    private final RecipeLines lines;
    private final List<Problem> faults = new ArrayList<>();

    private DesignRules(CompileOptions options, RecipeLines lines) {
        this.options = options;
        this.columns = options.columns;
        this.lines = lines;
    }

    /** The contradictions within a recipe, whatever other options will join it. */
    static List<Problem> ofRecipe(CompileOptions options, RecipeLines lines) {
        DesignRules rules = new DesignRules(options, lines);
        options.choices.columns().forEach((name, column) -> rules.checkAlone(name, column.design));
        options.choices.pairs().orElse(List.of()).forEach(rules::checkPair);
        rules.checkKeptOut();
        return rules.faults;
    }

    /** The same, and the contradictions with the other options. */
    static List<Problem> ofAll(CompileOptions options) {
        DesignRules rules = new DesignRules(options, options.choices.lines());
        rules.faults.addAll(ofRecipe(options, rules.lines));
        options.choices.columns().forEach(rules::checkWithOptions);
        options.choices.pairs().orElse(List.of()).stream()
                .filter(pair -> options.trees.depth() == 1)
                .findFirst()
                .ifPresent(pair -> rules.fault(
                        pair.first(),
                        "pairs",
                        Sentence.of("a pair needs depth 2. Remove the pairs, or raise ")
                                .then(Setting.DEPTH)));
        return rules.faults;
    }

    private void checkAlone(String name, ColumnDesign design) {
        boolean grouped = !design.groups().isEmpty();
        if (grouped && design.cuts().isPresent()) {
            fault(name, "groups", "cuts are for a number and groups for a category, so give only one of them");
            return;
        }
        if (design.points().isEmpty()) {
            String needed =
                    "points for a gap or a special code need fixed points for the bins too. Give those, or use neutral or worst";
            if (design.missing() instanceof Treatment.FixedPoints) {
                fault(name, "missing", needed);
            }
            if (design.special().values().stream().anyMatch(Treatment.FixedPoints.class::isInstance)) {
                fault(name, "special", needed);
            }
        } else if (!design.hasOwnBins()) {
            fault(name, "points", "fixed points need cuts or groups, which say what each is for");
        } else {
            int bins = design.cuts()
                    .map(cuts -> cuts.size() + 1)
                    .orElse(design.groups().size());
            if (bins != design.points().size()) {
                fault(
                        name,
                        "points",
                        "points needs one number for each " + (grouped ? "group" : "bin that the cuts make")
                                + ", which is " + bins + ", but has "
                                + design.points().size());
            } else if (!grouped) {
                checkDirection(name, design.points());
            }
        }
    }

    private void checkDirection(String name, List<Integer> points) {
        int direction = columns.monotone().entrySet().stream()
                .filter(stated -> same(stated.getKey(), name))
                .mapToInt(Map.Entry::getValue)
                .findFirst()
                .orElse(0);
        IntStream.range(1, points.size())
                .filter(bin -> direction * (points.get(bin) - points.get(bin - 1)) > 0)
                .findFirst()
                .ifPresent(bin -> fault(
                        name,
                        "points",
                        "the points go from " + points.get(bin - 1) + " to " + points.get(bin)
                                + ", against the direction "
                                + (direction > 0
                                        ? "+1, under which risk rises and points fall"
                                        : "-1, under which risk falls and points rise")));
    }

    private void checkPair(ColumnPair pair) {
        for (String name : List.of(pair.first(), pair.second())) {
            boolean fixed = options.choices.columns().entrySet().stream()
                    .anyMatch(column -> same(column.getKey(), name)
                            && !column.getValue().design.points().isEmpty());
            if (fixed) {
                fault(name, "pairs", "its points are fixed, so it cannot be in a pair, which would add to them");
            }
            boolean worst = options.choices.columns().entrySet().stream()
                    .anyMatch(column -> same(column.getKey(), name)
                            && column.getValue().design.takesTheWorst());
            if (worst) {
                fault(
                        name,
                        "pairs",
                        "a gap or a special code scores as its worst value, so it cannot be in a pair, where the worst would depend on the other column");
            }
        }
    }

    private void checkKeptOut() {
        Map<String, Collection<String>> asInputs = new LinkedHashMap<>();
        asInputs.put("columns", options.choices.columns().keySet());
        asInputs.put(
                "pairs",
                options.choices.pairs().orElse(List.of()).stream()
                        .flatMap(pair -> Stream.of(pair.first(), pair.second()))
                        .distinct()
                        .toList());
        asInputs.forEach((key, names) -> names.stream()
                .filter(name -> !lists(columns.prohibited(), name))
                .forEach(name -> {
                    if (columns.ignore().contains(name)) {
                        fault(name, key, "it is ignored, so remove it from " + key + ", or from ignore");
                    } else if (!columns.only().isEmpty() && !lists(columns.only(), name)) {
                        fault(name, key, "only leaves it out, so remove it from " + key + ", or add it to only");
                    }
                }));
        asInputs.put("only", columns.only());
        asInputs.put("include", columns.include());
        asInputs.forEach((key, names) -> names.stream()
                .filter(name -> lists(columns.prohibited(), name))
                .forEach(name ->
                        fault(name, key, "it is prohibited, so it can never be an input. Remove it from " + key)));
    }

    private void checkWithOptions(String name, ColumnRecipe column) {
        BinningRules binning = options.trees.binning();
        binning.thresholdDecimals()
                .ifPresent(decimals -> column.design.cuts().orElse(List.of()).stream()
                        .filter(cut -> new BigDecimal(ShortestDouble.toString(cut))
                                        .stripTrailingZeros()
                                        .scale()
                                > decimals)
                        .findFirst()
                        .ifPresent(cut -> fault(
                                name,
                                "cuts",
                                Sentence.of("the cut " + ShortestDouble.brief(cut) + " has more decimals than ")
                                        .then(Setting.THRESHOLD_DECIMALS, Integer.toString(decimals))
                                        .then(" allows"))));
        Treatment missing = column.design.missing();
        if (binning.rejectMissing() && missing != Treatment.Rule.LEARNED && missing != Treatment.Rule.REJECT) {
            fault(
                    name,
                    "missing",
                    Sentence.of("its gaps cannot be scored, since every gap is refused under ")
                            .then(Setting.REJECT_MISSING));
        }
        List<Double> codes = columns.specialValuesByColumn().getOrDefault(name, List.of());
        column.wording.wordedCodes().stream()
                .distinct()
                .filter(code ->
                        !codes.contains(code) && !columns.specialValues().contains(code))
                .forEach(code -> fault(
                        name,
                        "reason",
                        "it has a reason for the code " + ShortestDouble.brief(code)
                                + ", which is none of its special codes"));
    }

    /** As a table's header matches names. */
    static boolean lists(Collection<String> names, String name) {
        return names.stream().anyMatch(listed -> same(listed, name));
    }

    private static boolean same(String one, String other) {
        return one.strip().equalsIgnoreCase(other.strip());
    }

    private void fault(String column, String key, String predicate) {
        fault(column, key, Sentence.of(predicate));
    }

    private void fault(String column, String key, Sentence predicate) {
        faults.add(lines.fault(CompileCode.RECIPE_MISTAKE, column, key, predicate));
    }
}
