package dev.compileml4j.formats.pmml;

import dev.compileml4j.runtime.contract.LabelRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dmg.pmml.ScoreDistribution;
import org.dmg.pmml.tree.Node;
import org.dmg.pmml.tree.TreeModel;
import org.dmg.pmml.tree.TreeModel.MissingValueStrategy;
import org.dmg.pmml.tree.TreeModel.NoTrueChildStrategy;

/** One TreeModel. A record takes the first child whose predicate holds. */
final class TreeModelReader {
    /** Surrogates repeat a subtree for each field that may decide, so a tree can grow far past its file. */
    private static final int MAX_GROWTH = 4;

    private static final int NODES_ALWAYS_ALLOWED = 2000;

    private final TreeModel tree;
    private final ModelContext context;
    private final PredicateReader predicates;
    private final boolean votes;
    private final boolean classifier;
    private long nodeCount;
    private boolean anyLeafPredicts;
    private boolean anyLeafIsEmpty;

    /** @param votes whether the tree gives its class as a vote, and not a probability */
    TreeModelReader(TreeModel tree, ModelContext context, boolean votes) {
        this.tree = tree;
        this.context = context;
        this.votes = votes;
        classifier = ModelContext.isClassifier(tree);
        predicates = new PredicateReader(context.fields());
        MissingValueStrategy onMissing = tree.getMissingValueStrategy();
        if (onMissing == MissingValueStrategy.WEIGHTED_CONFIDENCE
                || onMissing == MissingValueStrategy.AGGREGATE_NODES) {
            throw Markup.unsupported(tree, "missingValueStrategy", onMissing);
        }
    }

    ModelSum read() {
        Node root = Markup.required(tree, tree.getNode(), "Node");
        if (classifier && !context.classes().areKnown()) {
            List<Object> named = new ArrayList<>();
            collectClasses(root, named);
            context.classes().learn(named.stream().sorted(Comparator.comparing(Object::toString)));
        }
        Calculation applies = predicates.of(root);
        ModelSum sum;
        try {
            Calculation entry = inputs -> applies.of(inputs).isTrue() ? new Datum.Known(0) : Datum.missing();
            CaseTable table = context.tabulator().tabulate(entry).choosing(List.of(table(root)));
            if (table.size() > Math.max(NODES_ALWAYS_ALLOWED, 2 * MAX_GROWTH * nodeCount)) {
                throw Tabulator.tooManyCases();
            }
            sum = context.tree(table);
            tree.setNode(null);
        } catch (Halt.NoTable e) {
            Calculation walk = walk(root);
            sum = ModelSum.of(new ModelSum.FormulaTerm(
                    inputs -> applies.of(inputs).isTrue() ? walk.of(inputs) : Datum.missing(), e.obstacle()));
        }
        if (!anyLeafPredicts) {
            throw Markup.unsupported(
                    root, classifier && !votes ? "leads to leaves that give no probability" : "leads to no score");
        }
        if (anyLeafIsEmpty) {
            context.builder()
                    .note("The model has a leaf that no training record reached, or that has no score."
                            + " A row that reaches it gets no prediction.");
        }
        return sum;
    }

    private static void collectClasses(Node node, List<Object> named) {
        Stream.ofNullable(node.getScore()).forEach(named::add);
        distribution(node).forEach(entry -> named.add(Markup.required(node, entry.getValue(), "class")));
        children(node).forEach(child -> collectClasses(child, named));
    }

    private CaseTable table(Node node) {
        nodeCount++;
        CaseTable own = new CaseTable.Result(score(node));
        if (!node.hasNodes()) {
            return own;
        }
        List<CaseTable> next = new ArrayList<>();
        for (Node child : node.getNodes()) {
            next.add(table(child));
        }
        next.add(own);
        return context.tabulator().tabulate(choice(node)).choosing(next);
    }

    private Calculation walk(Node node) {
        Datum score = new Datum.Known(score(node));
        if (!node.hasNodes()) {
            return inputs -> score;
        }
        List<Calculation> next = new ArrayList<>();
        for (Node child : node.getNodes()) {
            next.add(walk(child));
        }
        next.add(inputs -> score);
        Calculation choice = choice(node);
        return inputs -> {
            Datum taken = choice.of(inputs);
            return taken.isMissing() ? taken : next.get((int) taken.number()).of(inputs);
        };
    }

    /** The position of the child to take. One past the last stands for the node's own score. */
    private Calculation choice(Node node) {
        List<Calculation> conditions =
                node.getNodes().stream().map(predicates::of).toList();
        Datum own = new Datum.Known(conditions.size());
        Datum whenNone =
                tree.getNoTrueChildStrategy() == NoTrueChildStrategy.RETURN_LAST_PREDICTION ? own : Datum.missing();
        MissingValueStrategy onMissing = tree.getMissingValueStrategy();
        Datum whenUnknown = switch (onMissing) {
            case DEFAULT_CHILD -> defaultChild(node);
            case LAST_PREDICTION -> own;
            default -> Datum.missing();
        };
        List<Calculation> stops = onMissing == MissingValueStrategy.NONE
                ? conditions
                : conditions.stream().map(TreeModelReader::isNotFalse).toList();
        return inputs -> {
            int at = inputs.firstTrue(stops);
            if (at == conditions.size()) {
                return whenNone;
            }
            return conditions.get(at).of(inputs).isTrue() ? new Datum.Known(at) : whenUnknown;
        };
    }

    private static Calculation isNotFalse(Calculation condition) {
        return inputs -> Datum.of(!condition.of(inputs).equals(Datum.of(false)));
    }

    /** A record goes on at the default child whatever that child's own predicate says. */
    private static Datum defaultChild(Node node) {
        if (node.getDefaultChild() == null) {
            return Datum.missing();
        }
        List<Node> children = node.getNodes();
        return new Datum.Known(IntStream.range(0, children.size())
                .filter(at -> node.getDefaultChild().equals(children.get(at).getId()))
                .findFirst()
                .orElseThrow(() -> Markup.corrupt(node, "names a defaultChild that it does not have")));
    }

    /** NaN where the node has none. */
    private double score(Node node) {
        if (node.getEmbeddedModel() != null || node.hasScores()) {
            throw Markup.unsupported(node, "holds a model, or several scores");
        }
        double score = !classifier ? value(node) : votes ? vote(node) : probability(node);
        if (!node.hasNodes()) {
            anyLeafPredicts |= !Double.isNaN(score);
            anyLeafIsEmpty |= Double.isNaN(score);
        }
        return score;
    }

    private static double value(Node node) {
        Object score = node.getScore();
        boolean absent = score == null || LabelRule.MISSING_KEYS.contains(LabelRule.STANDARD.key(score.toString()));
        return absent ? Double.NaN : Markup.number(node, score, "score");
    }

    private double vote(Node node) {
        if (node.getScore() != null) {
            return context.classes().isPositive(node, node.getScore()) ? 1 : 0;
        }
        double share = probability(node);
        if (share == 0.5) {
            // On a tie the standard takes the class that is listed first.
            return context.classes().isPositive(node, distribution(node).get(0).getValue()) ? 1 : 0;
        }
        return Math.rint(share);
    }

    private double probability(Node node) {
        List<ScoreDistribution> distribution = distribution(node);
        boolean stated = !distribution.isEmpty() && distribution.get(0).getProbability() != null;
        double share = 0;
        double total = 0;
        for (ScoreDistribution entry : distribution) {
            double amount = Markup.required(
                            node,
                            stated ? entry.getProbability() : entry.getRecordCount(),
                            stated ? "probability for each class" : "recordCount for each class")
                    .doubleValue();
            share += context.classes().isPositive(node, entry.getValue()) ? amount : 0;
            total += amount;
        }
        return !(total > 0) ? Double.NaN : stated ? share : share / total;
    }

    private static List<ScoreDistribution> distribution(Node node) {
        return node.hasScoreDistributions() ? node.getScoreDistributions() : List.of();
    }

    private static List<Node> children(Node node) {
        return node.hasNodes() ? node.getNodes() : List.of();
    }
}
