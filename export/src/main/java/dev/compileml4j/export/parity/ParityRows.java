package dev.compileml4j.export.parity;

import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.RowException;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Records on and beside every threshold, with every category, special value and gap. A record has one field for each of
 * the artifact's inputs, in their order. No number is infinite, and an artifact always gives the same records.
 */
public final class ParityRows {
    /** Each value meets this many different settings of the other columns, since a pair's term needs two. */
    private static final int ROUNDS = 4;

    private static final int FEWEST_ROWS_A_ROUND = 50;
    private static final Field MISSING_NUMBER = new Field.Numeric(Double.NaN);

    private ParityRows() {}

    /** Under the reject policy, the records that must be rejected come last, each with one gap. */
    public static List<List<Field>> of(ArtifactContent content) {
        boolean rejects = content.features().missingPolicy() == MissingPolicy.REJECT;
        List<Input> inputs = content.features().inputs();
        List<SortedSet<Double>> landmarks = landmarks(content);
        List<List<Field>> candidates = inputs.stream()
                .map(input -> Stream.concat(
                                values(input, landmarks.get(input.feature())), rejects ? Stream.empty() : gaps(input))
                        .toList())
                .toList();
        List<List<Field>> records = combine(candidates);
        for (int i = 0; rejects && i < inputs.size(); i++) {
            for (Field gap : gaps(inputs.get(i)).toList()) {
                List<Field> record = new ArrayList<>(records.get(0));
                record.set(i, gap);
                records.add(List.copyOf(record));
            }
        }
        return List.copyOf(records);
    }

    /** The runtime's decision, or empty where the missing policy rejects the record. */
    public static Optional<Decision> expected(Decider decider, List<Field> record) {
        List<String> columns = decider.artifact().inputNames();
        Row.Builder row = Row.builder();
        for (int i = 0; i < columns.size(); i++) {
            if (record.get(i) instanceof Field.Label label) {
                row.category(columns.get(i), label.text());
            } else if (record.get(i) instanceof Field.Numeric number) {
                row.number(columns.get(i), number.value());
            }
        }
        try {
            return Optional.of(decider.decide(row.build()));
        } catch (RowException rejected) {
            return Optional.empty();
        }
    }

    /** By feature: the baseline, and each threshold as written and where the input precision puts it. */
    private static List<SortedSet<Double>> landmarks(ArtifactContent content) {
        List<SortedSet<Double>> landmarks = new ArrayList<>();
        content.features().baseline().forEach(baseline -> landmarks.add(new TreeSet<>(List.of(baseline, 0.0, -0.0))));
        for (Tree tree : content.model().trees()) {
            for (int node = 0; node < tree.nodeCount(); node++) {
                if (!tree.isLeaf(node)) {
                    SortedSet<Double> values = landmarks.get(tree.feature(node));
                    values.add(tree.threshold(node));
                    values.add(content.model().inputPrecision().fold(tree.threshold(node)));
                }
            }
        }
        return landmarks;
    }

    private static Stream<Field> values(Input input, SortedSet<Double> landmarks) {
        if (input instanceof Input.TextCategory category) {
            return category.labels().stream()
                    .flatMap(label -> Stream.of(label, " " + upperAscii(label) + " "))
                    .map(Field.Label::new);
        }
        if (input instanceof Input.NumericCategory category) {
            return category.values().stream().map(Field.Numeric::new);
        }
        Stream<Double> specials =
                ((Input.Numeric) input).specialValues().stream().map(Input.SpecialValue::value);
        return Stream.concat(landmarks.stream(), specials)
                .flatMapToDouble(value -> DoubleStream.of(Math.nextDown(value), value, Math.nextUp(value)))
                .filter(Double::isFinite)
                .distinct()
                .mapToObj(Field.Numeric::new);
    }

    /** A missing value, and for a category an unseen one. */
    private static Stream<Field> gaps(Input input) {
        if (input instanceof Input.TextCategory category) {
            List<String> keys =
                    category.labels().stream().map(category.rule()::key).toList();
            String unseen = "unseen";
            while (keys.contains(unseen)) {
                unseen += "x";
            }
            return Stream.of(new Field.Label(""), new Field.Label(unseen));
        }
        if (input instanceof Input.NumericCategory category) {
            double unseen = 0.5;
            while (category.values().contains(unseen)) {
                unseen++;
            }
            return Stream.of(MISSING_NUMBER, new Field.Numeric(unseen));
        }
        return Stream.of(MISSING_NUMBER);
    }

    private static String upperAscii(String label) {
        StringBuilder upper = new StringBuilder();
        label.chars().forEach(c -> upper.append((char) (c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c)));
        return upper.toString();
    }

    /** All columns step through their candidates at once, so the count follows the longest list and not their sum. */
    private static List<List<Field>> combine(List<List<Field>> candidates) {
        int rowsARound = candidates.stream().mapToInt(List::size).reduce(FEWEST_ROWS_A_ROUND, Math::max);
        Random random = new Random(0);
        List<List<Field>> columns = new ArrayList<>();
        for (List<Field> values : candidates) {
            List<Field> deck = new ArrayList<>(values);
            List<Field> column = new ArrayList<>();
            while (column.size() < ROUNDS * rowsARound) {
                Collections.shuffle(deck, random);
                column.addAll(deck);
            }
            columns.add(column);
        }
        List<List<Field>> records = new ArrayList<>();
        for (int row = 0; row < ROUNDS * rowsARound; row++) {
            int at = row;
            records.add(columns.stream().map(column -> column.get(at)).toList());
        }
        return records;
    }
}
