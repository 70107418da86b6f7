package dev.compileml4j.export.parity;

import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.RowException;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Records on and beside every threshold and range end, with every special value and gap, and every category in several
 * spellings. A record has one field for each of the artifact's inputs, in their order: a label for a text category or a
 * boolean, and otherwise a number. No number is infinite, and an artifact always gives the same records.
 */
public final class ParityRows {
    /** Each round has every value, beside other settings of the other columns, since a pair's term needs two. */
    public static final int ROUNDS = 4;

    private static final int FEWEST_ROWS_A_ROUND = 50;

    private ParityRows() {}

    /** The records that must be refused come last, each for one field. */
    public static List<List<Field>> of(ArtifactContent content) {
        List<SortedSet<Double>> landmarks = landmarks(content);
        double[] scratch = new double[content.features().count()];
        List<List<Field>> accepted = new ArrayList<>();
        List<List<Field>> refused = new ArrayList<>();
        for (Encoder encoder : content.features().encoders()) {
            List<Field> fields =
                    fields(encoder.input(), landmarks.get(encoder.input().feature()));
            Predicate<Field> isRefused = field -> read(encoder, field, scratch).isFault();
            accepted.add(fields.stream().filter(isRefused.negate()).toList());
            refused.add(fields.stream().filter(isRefused).toList());
        }
        // A category with no label of its own refuses every record under the reject policy.
        List<List<Field>> records = combine(IntStream.range(0, accepted.size())
                .mapToObj(i -> accepted.get(i).isEmpty() ? refused.get(i) : accepted.get(i))
                .toList());
        for (int i = 0; i < refused.size(); i++) {
            for (Field field : refused.get(i)) {
                List<Field> record = new ArrayList<>(records.get(0));
                record.set(i, field);
                records.add(List.copyOf(record));
            }
        }
        return List.copyOf(records);
    }

    private static Reading read(Encoder encoder, Field field, double[] features) {
        return field instanceof Field.Label label
                ? encoder.putText(label.text(), features)
                : encoder.putNumber(((Field.Numeric) field).value(), features);
    }

    /** The runtime's decision, or empty where it refuses the record. */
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

    private static List<Field> fields(Input input, SortedSet<Double> landmarks) {
        if (input instanceof Input.TextCategory category) {
            return Spellings.of(category).stream().<Field>map(Field.Label::new).toList();
        }
        DoubleStream numbers = input instanceof Input.NumericCategory category
                ? knownAndUnseen(category)
                : onAndBeside((Input.Numeric) input, landmarks);
        return DoubleStream.concat(numbers, DoubleStream.of(Double.NaN))
                .<Field>mapToObj(Field.Numeric::new)
                .toList();
    }

    private static DoubleStream knownAndUnseen(Input.NumericCategory category) {
        double unseen = 0.5;
        while (category.values().contains(unseen)) {
            unseen++;
        }
        return DoubleStream.concat(category.values().stream().mapToDouble(value -> value), DoubleStream.of(unseen));
    }

    private static DoubleStream onAndBeside(Input.Numeric input, SortedSet<Double> landmarks) {
        List<Double> values = new ArrayList<>(landmarks);
        input.specialValues().forEach(special -> values.add(special.value()));
        input.range().ifPresent(range -> values.addAll(List.of(range.least(), range.greatest())));
        return values.stream()
                .filter(Double::isFinite)
                .flatMapToDouble(value -> DoubleStream.of(Math.nextDown(value), value, Math.nextUp(value)))
                .filter(Double::isFinite)
                .distinct();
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
