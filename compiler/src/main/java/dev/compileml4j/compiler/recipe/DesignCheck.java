package dev.compileml4j.compiler.recipe;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.NearestName;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.binning.Thresholds;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds a hand-set design against the table, and restates its labels as the learner knows them. */
public final class DesignCheck {
    /** A boolean is the number 0 or 1. */
    private static final double BETWEEN_TRUTHS = 0.5;

    private final CompileInputs inputs;
    private final TrainingTable table;
    private final RecipeLines lines;
    private final List<Problem> faults = new ArrayList<>();

    private DesignCheck(CompileInputs inputs, RecipeLines lines) {
        this.inputs = inputs;
        this.table = inputs.table();
        this.lines = lines;
    }

    /** Refuses a design that does not fit the table, with every fault. */
    public static ModelDesign fitted(CompileInputs inputs, RecipeLines lines) {
        DesignCheck check = new DesignCheck(inputs, lines);
        ModelDesign design = inputs.design();
        Map<String, Column> columns =
                inputs.table().columns().stream().collect(Collectors.toMap(Column::name, column -> column));
        Map<String, ColumnDesign> fitted = new TreeMap<>();
        design.columns().forEach((name, given) -> {
            Column column = columns.get(name);
            if (column != null) {
                fitted.put(name, check.fit(column, given));
            } else if (!given.equals(ColumnDesign.AUTOMATIC)) {
                check.fault(name, "columns", "it was left out of the model, so its recipe cannot apply");
            }
        });
        design.pairs().orElse(List.of()).stream()
                .flatMap(pair -> Stream.of(pair.first(), pair.second()))
                .filter(name -> !columns.containsKey(name))
                .forEach(name -> check.fault(name, "pairs", "it was left out of the model, so it cannot be in a pair"));
        if (!check.faults.isEmpty()) {
            throw new CompileRefusal(check.faults);
        }
        return design.renamed(fitted, design.pairs());
    }

    private ColumnDesign fit(Column column, ColumnDesign design) {
        if (column instanceof Column.Numbers numbers && !numbers.trueOrFalse()) {
            if (!design.groups().isEmpty()) {
                fault(column.name(), "groups", "it holds numbers, so it takes cuts and not groups");
            }
            design.cuts().ifPresent(cuts -> checkCuts(numbers, cuts));
            return design;
        }
        if (!design.special().isEmpty() || !design.specialNames().isEmpty()) {
            fault(column.name(), "special", "only a number has special codes. Give a label a group of its own");
        }
        if (design.cuts().isPresent()) {
            fault(
                    column.name(),
                    "cuts",
                    column instanceof Column.Numbers
                            ? "it holds true or false, so it takes groups, as in [[false], [true]], and not cuts"
                            : "it is a category, so it takes groups and not cuts");
            return design;
        }
        if (design.groups().isEmpty()) {
            return design;
        }
        return column instanceof Column.Numbers truths ? asCuts(truths, design) : withStoredLabels(column, design);
    }

    private void checkCuts(Column.Numbers column, List<Double> cuts) {
        double[] edges = cuts.stream().mapToDouble(Double::doubleValue).toArray();
        double[] cases = new double[edges.length + 1];
        double[] values = column.values().toArray();
        for (int row = 0; row < table.rows(); row++) {
            double value = values[row];
            if (!Double.isNaN(value) && !column.specialValues().contains(value + 0.0)) {
                cases[Thresholds.binOf(edges, value)] += casesOf(row);
            }
        }
        List<String> thin = IntStream.range(0, cases.length)
                .filter(bin -> edges.length > 0 && isRare(cases[bin]))
                .mapToObj(bin -> bin < edges.length
                        ? "up to " + ShortestDouble.brief(edges[bin])
                        : "above " + ShortestDouble.brief(edges[bin - 1]))
                .toList();
        if (!thin.isEmpty()) {
            inputs.warn(lines.fault(
                    CompileCode.THIN_BIN,
                    column.name(),
                    "cuts",
                    Sentence.of("fewer than " + Column.FEWEST_ROWS_OF_A_LABEL + " rows fall in the "
                            + (thin.size() == 1 ? "bin " : "bins ") + String.join(", ", thin)
                            + ". Check the cuts and their unit.")));
        }
    }

    private ColumnDesign asCuts(Column.Numbers column, ColumnDesign design) {
        List<List<Optional<Boolean>>> groups = design.groups().stream()
                .map(group -> group.stream().map(LabelRule::truth).toList())
                .toList();
        List<Optional<Boolean>> named = groups.stream().flatMap(List::stream).toList();
        if (named.size() != 2 || !named.containsAll(List.of(Optional.of(false), Optional.of(true)))) {
            fault(
                    column.name(),
                    "groups",
                    "it holds true or false, so its groups must name each once, as in [[false], [true]]");
            return design;
        }
        if (column.values().stream()
                        .filter(value -> !Double.isNaN(value))
                        .distinct()
                        .count()
                < 2) {
            fault(column.name(), "groups", "the table does not have both true and false in it");
        }
        List<Integer> points = new ArrayList<>(design.points());
        if (named.get(0).orElseThrow()) {
            Collections.reverse(points);
        }
        Optional<List<Double>> cuts = Optional.of(groups.size() == 1 ? List.of() : List.of(BETWEEN_TRUTHS));
        return new ColumnDesign(cuts, List.of(), points, design.missing(), Map.of(), Map.of());
    }

    private ColumnDesign withStoredLabels(Column column, ColumnDesign design) {
        Map<String, Double> cases = new TreeMap<>();
        IntFunction<Optional<String>> labelAt = labelOfRow(column);
        for (int row = 0; row < table.rows(); row++) {
            double ofRow = casesOf(row);
            labelAt.apply(row).ifPresent(label -> cases.merge(label, ofRow, Double::sum));
        }
        // A label that few customers have is rare, however many rows they have.
        table.sampling()
                .heldByFew(cases.keySet(), row -> labelAt.apply(row).orElse(null))
                .forEach(label -> cases.put(label, 0.0));
        Map<String, String> labelOfKey = new HashMap<>();
        cases.keySet().forEach(label -> labelOfKey.put(key(column, label), label));
        // A rare label could point at a person, so no message offers one.
        List<String> common = cases.keySet().stream()
                .filter(label -> !isRare(cases.getOrDefault(label, 0.0)))
                .toList();
        Map<String, String> givenAs = new HashMap<>();
        List<List<String>> groups = new ArrayList<>();
        for (List<String> group : design.groups()) {
            List<String> stored = new ArrayList<>();
            for (String given : group) {
                String label = labelOfKey.get(key(column, given));
                if (label == null) {
                    fault(column.name(), "groups", absent(column, given, common));
                    continue;
                }
                String earlier = givenAs.putIfAbsent(label, given);
                if (earlier != null) {
                    fault(
                            column.name(),
                            "groups",
                            Records.quote(earlier) + " and " + Records.quote(given)
                                    + " are one label, which can be in one group only");
                } else if (isRare(cases.getOrDefault(label, 0.0))) {
                    fault(
                            column.name(),
                            "groups",
                            "the label " + Records.quote(given) + " has fewer than " + Column.FEWEST_ROWS_OF_A_LABEL
                                    + " rows or customers, so it cannot be stored, and scores as \"other\". Remove it, or merge it with another in the table");
                }
                stored.add(label);
            }
            groups.add(stored);
        }
        return new ColumnDesign(Optional.empty(), groups, design.points(), design.missing(), Map.of(), Map.of());
    }

    private static String absent(Column column, String given, List<String> common) {
        String absent = "the table has no label " + Records.quote(given) + " in it. ";
        if (LabelRule.MISSING_KEYS.contains(LabelRule.STANDARD.key(given))) {
            return absent + "That text is read as a gap, which is set with missing";
        }
        if (column instanceof Column.Codes) {
            return absent + "It holds numbers: group its codes, or give cuts if they are quantities";
        }
        return absent
                + NearestName.among(common, given)
                        .map(nearest -> "Did you mean " + Records.quote(nearest) + "?")
                        .orElse(common.isEmpty() ? "All its labels are rare" : "It has " + Records.quote(common));
    }

    private static IntFunction<Optional<String>> labelOfRow(Column column) {
        if (column instanceof Column.Labels text) {
            return row -> text.labelOfRow()[row] == Column.Labels.MISSING
                    ? Optional.empty()
                    : Optional.of(text.labels().get(text.labelOfRow()[row]));
        }
        double[] codes = ((Column.Codes) column).values().toArray();
        return row ->
                Double.isFinite(codes[row]) ? Optional.of(ShortestDouble.brief(codes[row] + 0.0)) : Optional.empty();
    }

    /** Numeric codes match by value, so 01 is 1. */
    private static String key(Column column, String label) {
        if (column instanceof Column.Codes && label.strip().matches("[-+]?\\d+(\\.\\d*)?([eE][-+]?\\d+)?")) {
            return ShortestDouble.brief(Double.parseDouble(label) + 0.0);
        }
        return LabelRule.STANDARD.key(label);
    }

    private double casesOf(int row) {
        return table.weights()[row] > 0 ? table.cases()[row] : 0;
    }

    /** Copies count in fractions, whose sum may fall just short of a whole number. */
    private static boolean isRare(double cases) {
        return Math.round(cases) < Column.FEWEST_ROWS_OF_A_LABEL;
    }

    private void fault(String column, String key, String predicate) {
        faults.add(lines.fault(CompileCode.RECIPE_MISTAKE, column, key, Sentence.of(predicate)));
    }
}
