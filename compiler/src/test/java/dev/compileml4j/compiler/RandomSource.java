package dev.compileml4j.compiler;

import dev.compileml4j.formats.ModelReading;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random classifier, written as a file of LightGBM or XGBoost. It evaluates itself by those libraries' documented rules,
 * and shares no code with the importers.
 */
final class RandomSource {
    static final List<String> COLUMNS = List.of("a", "b", "c", "home", "job");

    /** "NA" would be a gap in any other column. */
    static final List<String> LABELS = List.of("own", "rent", "NA", "07", "Zürich", "other", "never split on");

    private static final int NUMBERS = 3;
    private static final double TINY = 1e-35f;
    private static final double[] THRESHOLDS = {-999, -2.5, -TINY, TINY, 0.1, 0.3, 1, 7, 16_777_217, 1e30};

    enum Library {
        /** With labels for its categories. */
        LIGHTGBM,
        /** With bare codes for them. */
        XGBOOST
    }

    /** A leaf has no children. {@code missingType} is LightGBM's: 0 for none, 1 for zero and 2 for NaN. */
    private record Node(
            int feature, double number, int codes, boolean defaultLeft, int missingType, List<Node> children) {}

    private final Library library;
    private final Random random;
    private final double missingValue;
    private final List<Node> trees = new ArrayList<>();

    /** @param width the most features in one tree that is deeper than 2 */
    RandomSource(Library library, int width, Random random) {
        this.library = library;
        this.random = random;
        missingValue = library == Library.XGBOOST && random.nextInt(3) == 0 ? -999 : Double.NaN;
        for (int tree = 1 + random.nextInt(12); tree > 0; tree--) {
            List<Integer> features = new ArrayList<>(List.of(0, 1, 2, 3, 4));
            Collections.shuffle(features, random);
            boolean shallow = random.nextBoolean();
            trees.add(branch(shallow ? features : features.subList(0, width), shallow ? 2 : 4));
        }
    }

    private Node branch(List<Integer> features, int depth) {
        double threshold = THRESHOLDS[random.nextInt(THRESHOLDS.length)];
        return new Node(
                features.get(random.nextInt(features.size())),
                library == Library.XGBOOST ? (float) threshold : threshold,
                1 + random.nextInt(63),
                random.nextBoolean(),
                random.nextInt(3),
                List.of(grow(features, depth - 1), grow(features, depth - 1)));
    }

    private Node grow(List<Integer> features, int depth) {
        return depth == 0 || random.nextInt(6) == 0
                ? new Node(0, (float) (random.nextGaussian() / 3), 0, false, 0, List.of())
                : branch(features, depth);
    }

    /** What XGBoost's file does not say. */
    ModelReading reading() {
        return library == Library.XGBOOST
                ? ModelReading.AS_SAVED
                        .withMissingValue(missingValue)
                        .withCategoryCodes("home")
                        .withCategoryCodes("job")
                : ModelReading.AS_SAVED;
    }

    int trees() {
        return trees.size();
    }

    /** A record's cells, on and beside the thresholds, with gaps, infinities and unseen categories. */
    List<String> awkwardRecord() {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < COLUMNS.size(); column++) {
            cells.add(random.nextInt(5) == 0 ? "" : column < NUMBERS ? awkwardNumber() : awkwardCategory());
        }
        return cells;
    }

    private String awkwardNumber() {
        double edge = THRESHOLDS[random.nextInt(THRESHOLDS.length)];
        double halfway = ((double) (float) edge + Math.nextDown((float) edge)) / 2;
        double[] choices = {
            edge,
            Math.nextUp(edge),
            Math.nextDown(edge),
            (float) edge,
            halfway,
            Math.nextUp(halfway),
            Math.nextDown(halfway),
            0,
            -0.0,
            1e-36,
            1e39,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY
        };
        return Double.toString(choices[random.nextInt(choices.length)]);
    }

    private String awkwardCategory() {
        List<String> unseen =
                library == Library.LIGHTGBM ? List.of("boat", "99") : List.of("-1", "2.5", "40", "-0.5", "-999");
        if (random.nextInt(4) == 0) {
            return unseen.get(random.nextInt(unseen.size()));
        }
        int code = random.nextInt(LABELS.size());
        return library == Library.LIGHTGBM ? LABELS.get(code) : Integer.toString(code);
    }

    /** One that shows none of that, and only two of the categories. */
    List<String> plainRecord() {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < COLUMNS.size(); column++) {
            int code = random.nextInt(2);
            String category = library == Library.LIGHTGBM ? LABELS.get(code) : Integer.toString(code);
            cells.add(column < NUMBERS ? Double.toString(random.nextInt(40) / 4.0 - 3.1) : category);
        }
        return cells;
    }

    double margin(List<String> cells) {
        double sum = 0;
        for (Node node : trees) {
            while (!node.children.isEmpty()) {
                String cell = cells.get(node.feature);
                boolean left = library == Library.LIGHTGBM ? lightGbmGoesLeft(node, cell) : xgboostGoesLeft(node, cell);
                node = node.children.get(left ? 0 : 1);
            }
            sum += node.number;
        }
        return sum;
    }

    private static boolean lightGbmGoesLeft(Node node, String cell) {
        if (node.feature >= NUMBERS) {
            return holds(node, LABELS.indexOf(cell));
        }
        double value = cell.isEmpty() ? Double.NaN : Double.parseDouble(cell);
        if (Math.abs(value) <= TINY || (Double.isNaN(value) && node.missingType != 2)) {
            value = 0;
        }
        return Double.isNaN(value) || (value == 0 && node.missingType == 1) ? node.defaultLeft : value <= node.number;
    }

    private boolean xgboostGoesLeft(Node node, String cell) {
        if (cell.isEmpty() || (float) Double.parseDouble(cell) == missingValue) {
            return node.defaultLeft;
        }
        float value = (float) Double.parseDouble(cell);
        return node.feature < NUMBERS ? value < (float) node.number : !(value >= 0 && holds(node, (int) value));
    }

    private static boolean holds(Node node, int code) {
        return code >= 0 && code < Integer.SIZE && (node.codes >> code & 1) == 1;
    }

    String file() {
        return library == Library.LIGHTGBM ? lightGbmFile() : xgboostFile();
    }

    private String lightGbmFile() {
        StringBuilder text = new StringBuilder("""
                tree
                num_class=1
                max_feature_idx=4
                objective=binary sigmoid:1
                feature_names=a b c home job
                feature_infos=[0:1] [0:1] [0:1] 0:1:2:3:4:5 0:1:2:3:4:5
                """);
        for (int tree = 0; tree < trees.size(); tree++) {
            List<Node> all = nodes(trees.get(tree));
            List<Node> splits =
                    all.stream().filter(node -> !node.children.isEmpty()).toList();
            List<Node> leaves =
                    all.stream().filter(node -> node.children.isEmpty()).toList();
            List<Node> sets =
                    splits.stream().filter(node -> node.feature >= NUMBERS).toList();
            Function<Node, Object> place =
                    node -> node.children.isEmpty() ? ~leaves.indexOf(node) : splits.indexOf(node);
            text.append("Tree=" + tree + "\nnum_leaves=" + leaves.size() + "\nnum_cat=" + sets.size())
                    .append("\nsplit_feature=" + join(splits, " ", Node::feature))
                    .append("\nthreshold="
                            + join(
                                    splits,
                                    " ",
                                    node -> sets.contains(node) ? "" + sets.indexOf(node) : "" + node.number))
                    .append("\ndecision_type="
                            + join(
                                    splits,
                                    " ",
                                    node -> sets.contains(node)
                                            ? 1
                                            : node.missingType << 2 | (node.defaultLeft ? 2 : 0)))
                    .append("\nleft_child=" + join(splits, " ", node -> place.apply(node.children.get(0))))
                    .append("\nright_child=" + join(splits, " ", node -> place.apply(node.children.get(1))))
                    .append("\nleaf_value=" + join(leaves, " ", Node::number))
                    .append("\ncat_boundaries=0 " + join(sets, " ", node -> sets.indexOf(node) + 1))
                    .append("\ncat_threshold=" + join(sets, " ", Node::codes) + "\n");
        }
        String labels = "[" + join(LABELS, ",", label -> '"' + label + '"') + "]";
        return text + "end of trees\nend of parameters\npandas_categorical:[" + labels + "," + labels + "]\n";
    }

    private String xgboostFile() {
        return """
                {"learner": {"attributes": {}, "feature_names": ["a", "b", "c", "home", "job"],
                  "feature_types": ["float", "float", "float", "c", "c"],
                  "gradient_booster": {"name": "gbtree", "model": {
                    "gbtree_model_param": {"num_parallel_tree": "1", "num_trees": "%s"}, "tree_info": [%s], "trees": [%s]}},
                  "learner_model_param": {"base_score": "0.5", "num_class": "0", "num_feature": "5", "num_target": "1"},
                  "objective": {"name": "binary:logistic"}}, "version": [2, 1, 4]}
                """.formatted(trees.size(), join(trees, ",", tree -> 0), join(trees, ",", this::xgboostTree));
    }

    private String xgboostTree(Node root) {
        List<Node> all = nodes(root);
        List<Node> sets = all.stream().filter(node -> node.feature >= NUMBERS).toList();
        Function<Node, List<Integer>> codes = node ->
                IntStream.range(0, 6).filter(code -> holds(node, code)).boxed().toList();
        return """
                {"id": %s, "left_children": [%s], "right_children": [%s], "split_indices": [%s], "split_conditions": [%s],
                 "default_left": [%s], "split_type": [%s], "categories_nodes": [%s], "categories_segments": [%s],
                 "categories_sizes": [%s], "categories": [%s],
                 "tree_param": {"num_deleted": "0", "num_feature": "5", "num_nodes": "%s", "size_leaf_vector": "1"}}
                """.formatted(
                        trees.indexOf(root),
                        join(all, ",", node -> node.children.isEmpty() ? -1 : all.indexOf(node.children.get(0))),
                        join(all, ",", node -> node.children.isEmpty() ? -1 : all.indexOf(node.children.get(1))),
                        join(all, ",", Node::feature),
                        join(all, ",", Node::number),
                        join(all, ",", node -> node.defaultLeft ? 1 : 0),
                        join(all, ",", node -> sets.contains(node) ? 1 : 0),
                        join(sets, ",", all::indexOf),
                        join(
                                sets,
                                ",",
                                node -> sets.subList(0, sets.indexOf(node)).stream()
                                        .mapToInt(earlier -> Integer.bitCount(earlier.codes))
                                        .sum()),
                        join(sets, ",", node -> Integer.bitCount(node.codes)),
                        join(sets, ",", node -> join(codes.apply(node), ",", code -> code)),
                        all.size());
    }

    private static List<Node> nodes(Node root) {
        return Stream.concat(Stream.of(root), root.children.stream().flatMap(child -> nodes(child).stream()))
                .toList();
    }

    private static <T> String join(List<T> items, String separator, Function<T, Object> text) {
        return items.stream().map(text).map(String::valueOf).collect(Collectors.joining(separator));
    }
}
