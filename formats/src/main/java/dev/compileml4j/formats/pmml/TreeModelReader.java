package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.pmml.FieldCondition.Truth;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.SourceNode;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One TreeModel. PMML takes the first child whose predicate holds, so a Node becomes a chain of splits, each asking
 * whether to take one child or go on to the next.
 */
final class TreeModelReader {
    private static final Set<String> NODE_CHILDREN = Stream.concat(
                    PredicateReader.NAMES.stream(), Stream.of("Node", "ScoreDistribution"))
            .collect(Collectors.toUnmodifiableSet());

    private static final Place NO_PREDICTION = SourceNode.NoPrediction::new;

    private static final int NO_CHILD = -1;

    private final ModelFields fields;
    private final PredicateReader predicates;
    private final XmlElement tree;
    private final String onMissing;
    private final boolean lastPredictionIfNoChild;

    /** A node of the binary tree, worked out when the builder gets to it. */
    private interface Place extends Supplier<SourceNode<Place>> {}

    TreeModelReader(XmlElement tree, ModelFields fields) {
        this.tree = tree;
        this.fields = fields;
        predicates = new PredicateReader(fields);
        onMissing = tree.oneOf("missingValueStrategy", "none", "defaultChild", "lastPrediction", "nullPrediction");
        lastPredictionIfNoChild = tree.oneOf("noTrueChildStrategy", "returnNullPrediction", "returnLastPrediction")
                .equals("returnLastPrediction");
    }

    SourceTree read(ModelBuilder builder) {
        XmlElement root = tree.child("Node");
        if (!PredicateReader.of(root).is("True")) {
            throw root.unsupported("is a root whose predicate is not True");
        }
        return builder.<Place>tree(() -> enter(root), Place::get);
    }

    private SourceNode<Place> enter(XmlElement node) {
        node.allowChildren(NODE_CHILDREN);
        List<XmlElement> children = node.children("Node");
        if (children.isEmpty()) {
            return score(node, true);
        }
        ModelLimit.DEPTH.check(children.size());
        return new Siblings(node, children).from(0);
    }

    private final class Siblings {
        private final XmlElement parent;
        private final List<XmlElement> children;
        private final List<FieldCondition> conditions;
        private final List<InputField> tested;

        /** Under defaultChild, the child that a missing value takes. */
        private final int missingChild;

        Siblings(XmlElement parent, List<XmlElement> children) {
            this.parent = parent;
            this.children = children;
            conditions = children.stream()
                    .map(PredicateReader::of)
                    .map(predicates::read)
                    .toList();
            tested = FieldCondition.fields(conditions);
            missingChild = onMissing.equals("defaultChild") ? missingChild() : NO_CHILD;
        }

        private int missingChild() {
            if (tested.size() > 1) {
                throw parent.unsupported("has a default child among children that test different fields");
            }
            for (int i = 0; i < conditions.size(); i++) {
                if (conditions.get(i).whenMissing() != Truth.FALSE) {
                    return conditions.get(i).whenMissing() == Truth.TRUE ? i : defaultChild();
                }
            }
            return NO_CHILD;
        }

        private int defaultChild() {
            if (!parent.has("defaultChild")) {
                return NO_CHILD;
            }
            for (int i = 0; i < children.size(); i++) {
                if (children.get(i).has("id") && children.get(i).get("id").equals(parent.get("defaultChild"))) {
                    return i;
                }
            }
            throw parent.corrupt("names a defaultChild that it does not have");
        }

        SourceNode<Place> from(int index) {
            if (index == children.size()) {
                return lastPredictionIfNoChild ? score(parent, false) : NO_PREDICTION.get();
            }
            FieldCondition condition = conditions.get(index);
            Place child = () -> enter(children.get(index));
            Place next = () -> from(index + 1);
            // Before the default child even a constant is a split, as it must let a missing value pass.
            InputField field = missingChild > index && !tested.isEmpty() ? tested.get(0) : condition.field();
            if (field == null) {
                return (condition.holds().isEmpty() ? next : child).get();
            }
            return missingChild >= 0
                    ? new SourceNode.Branch<>(field.split(condition.holds(), missingChild == index), child, next)
                    : test(field, condition, child, next);
        }

        private SourceNode<Place> test(InputField field, FieldCondition condition, Place child, Place next) {
            Split split = field.split(condition.holds(), condition.whenMissing() == Truth.TRUE);
            SourceNode<Place> branch = new SourceNode.Branch<>(split, child, next);
            if (condition.whenMissing() != Truth.UNKNOWN || onMissing.equals("none")) {
                return branch;
            }
            Place stop = onMissing.equals("lastPrediction") ? () -> score(parent, false) : NO_PREDICTION;
            return new SourceNode.Branch<>(field.split(ValueSet.NONE, true), stop, () -> branch);
        }
    }

    private SourceNode<Place> score(XmlElement node, boolean isLeaf) {
        boolean classifier = ModelParts.isClassifier(tree);
        List<XmlElement> distribution = node.children("ScoreDistribution");
        if (classifier ? distribution.isEmpty() : !node.has("score")) {
            if (isLeaf) {
                throw node.unsupported("is a leaf with no " + (classifier ? "ScoreDistribution" : "score"));
            }
            return NO_PREDICTION.get();
        }
        return new SourceNode.Leaf<>(classifier ? probability(distribution) : node.number("score"));
    }

    private double probability(List<XmlElement> distribution) {
        String positive = fields.positiveClass();
        boolean stated = distribution.get(0).has("probability");
        double share = 0;
        double total = 0;
        for (XmlElement entry : distribution) {
            String label = fields.classIn(entry, "value");
            double amount = entry.number(stated ? "probability" : "recordCount");
            share += label.equals(positive) ? amount : 0;
            total += amount;
        }
        return stated ? share : share / total;
    }
}
