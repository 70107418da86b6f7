package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.runtime.tables.Corner;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The model's tables as expressions over the features. Pairs stay sums of corners, which grow no faster than the trees. */
final class ModelSql {
    private final SqlSyntax syntax;
    private final ModelTables tables;
    private final List<List<String>> thresholds;

    ModelSql(SqlSyntax syntax, ModelTables tables) {
        this.syntax = syntax;
        this.tables = tables;
        this.thresholds = tables.features().stream()
                .map(table -> Arrays.stream(table.thresholds())
                        .mapToObj(syntax::number)
                        .toList())
                .toList();
    }

    long baseMicro() {
        return tables.baseMicro();
    }

    /** The features that a tree of depth 1 or 2 tests. The contribution of any other is zero. */
    List<Integer> testedFeatures() {
        return IntStream.range(0, thresholds.size())
                .filter(feature -> !thresholds.get(feature).isEmpty())
                .boxed()
                .toList();
    }

    /** Where thresholds are long, a step turns features into bin numbers, and later steps compare those. */
    void addBinsTo(WithClause steps) {
        if (syntax.hasLongNumbers()) {
            List<String> bins = testedFeatures().stream().map(this::bin).toList();
            steps.extend("bins", "How many of its thresholds each feature is above.", bins);
        }
    }

    private String bin(int feature) {
        List<String> conditions = thresholds.get(feature).stream()
                .map(threshold -> "x" + feature + " <= " + threshold)
                .toList();
        return Sql.position(conditions) + " AS b" + feature;
    }

    /** A step that has {@code raw_micro}, carried: the base, plus every main effect, interaction and deeper tree. */
    void addScoreTo(WithClause steps, String purpose) {
        List<String> terms = new ArrayList<>(List.of(Long.toString(tables.baseMicro())));
        testedFeatures().forEach(feature -> terms.add(effect(feature, 1)));
        tables.pairs().forEach(pair -> terms.addAll(corners(pair)));
        tables.deepTrees().forEach(tree -> terms.add(node(tree, 0)));
        steps.select("score", purpose, List.of(Sql.sum(syntax, terms) + " AS raw_micro"));
        steps.carry("raw_micro");
    }

    /** A feature's contribution: twice its main effect, plus each of its interactions. The model has no deep tree. */
    String halfMicro(int feature) {
        List<String> terms = new ArrayList<>(List.of(effect(feature, 2)));
        pairsOf(feature).forEach(pair -> terms.addAll(corners(pair)));
        return Sql.sum(syntax, terms);
    }

    /** The feature's contribution is never further from 0 than this. */
    long boundHalfMicro(int feature) {
        long effect = Arrays.stream(tables.features().get(feature).effectsMicro())
                .map(Math::abs)
                .max()
                .orElse(0);
        return 2 * effect
                + pairsOf(feature)
                        .flatMap(pair -> pair.corners().stream())
                        .mapToLong(corner -> Math.abs(corner.weightMicro()))
                        .sum();
    }

    private Stream<PairTable> pairsOf(int feature) {
        return tables.pairs().stream().filter(pair -> pair.first() == feature || pair.second() == feature);
    }

    private String effect(int feature, int multiple) {
        long[] effects = tables.features().get(feature).effectsMicro();
        List<String> conditions = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (int bin = 0; bin < effects.length - 1; bin++) {
            if (effects[bin] != effects[bin + 1]) {
                conditions.add(comparison(feature, "<=", bin));
                values.add(Long.toString(multiple * effects[bin]));
            }
        }
        values.add(Long.toString(multiple * effects[effects.length - 1]));
        return Sql.ladder(conditions, values);
    }

    private List<String> corners(PairTable pair) {
        List<String> terms = new ArrayList<>();
        for (Corner corner : pair.corners()) {
            String both = across(pair.first(), corner.firstCut()) + " AND " + across(pair.second(), corner.secondCut());
            terms.add(Sql.choice(both, Long.toString(corner.weightMicro()), "0"));
        }
        return terms;
    }

    /** Whether the feature is on the other side of this cut from its baseline. */
    private String across(int feature, int cut) {
        return comparison(feature, tables.features().get(feature).baselineBin() <= cut ? ">" : "<=", cut);
    }

    private String comparison(int feature, String operator, int cut) {
        return syntax.hasLongNumbers()
                ? "b" + feature + " " + operator + " " + cut
                : "x" + feature + " " + operator + " " + thresholds.get(feature).get(cut);
    }

    private String node(Tree tree, int node) {
        if (tree.isLeaf(node)) {
            return Long.toString(tree.valueMicro(node));
        }
        String goesLeft = "x" + tree.feature(node) + " <= " + syntax.number(tree.threshold(node));
        String branches =
                "WHEN " + goesLeft + " THEN " + node(tree, tree.left(node)) + "\nELSE " + node(tree, tree.right(node));
        return "CASE\n" + Sql.indent(branches) + "\nEND";
    }
}
