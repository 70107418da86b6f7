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
    public static List<List<ParityValue>> of(ArtifactContent content) {
        List<SortedSet<Double>> landmarks = landmarks(content);
        double[] scratch = new double[content.features().count()];
        List<List<ParityValue>> accepted = new ArrayList<>();
        List<List<ParityValue>> refused = new ArrayList<>();
        for (Encoder encoder : content.features().encoders()) {
            List<ParityValue> fields =
                    fields(encoder.input(), landmarks.get(encoder.input().feature()));
            Predicate<ParityValue> isRefused =
                    field -> read(encoder, field, scratch).isFault();
            accepted.add(fields.stream().filter(isRefused.negate()).toList());
            refused.add(fields.stream().filter(isRefused).toList());
        }
        // A category with no label of its own refuses every record under the reject policy.
        List<List<ParityValue>> records = combine(IntStream.range(0, accepted.size())
                .mapToObj(i -> accepted.get(i).isEmpty() ? refused.get(i) : accepted.get(i))
                .toList());
        for (int i = 0; i < refused.size(); i++) {
            for (ParityValue field : refused.get(i)) {
                List<ParityValue> record = new ArrayList<>(records.get(0));
                record.set(i, field);
                records.add(List.copyOf(record));
            }
        }
        return List.copyOf(records);
    }

    private static Reading read(Encoder encoder, ParityValue field, double[] features) {
        return field instanceof ParityValue.Label label
                ? encoder.putText(label.text(), features)
                : encoder.putNumber(((ParityValue.Numeric) field).value(), features);
    }

    /** The runtime's decision, or empty where it refuses the record. */
    public static Optional<Decision> expected(Decider decider, List<ParityValue> record) {
        List<String> columns = decider.artifact().inputNames();
        Row.Builder row = Row.builder();
        for (int i = 0; i < columns.size(); i++) {
            if (record.get(i) instanceof ParityValue.Label label) {
                row.category(columns.get(i), label.text());
            } else if (record.get(i) instanceof ParityValue.Numeric number) {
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

    private static List<ParityValue> fields(Input input, SortedSet<Double> landmarks) {
        if (input instanceof Input.TextCategory category) {
            return LabelSpellings.of(category).stream()
                    .<ParityValue>map(ParityValue.Label::new)
                    .toList();
        }
        DoubleStream numbers = input instanceof Input.NumericCategory category
                ? knownAndUnseen(category)
                : onAndBeside((Input.Numeric) input, landmarks);
        return DoubleStream.concat(numbers, DoubleStream.of(Double.NaN))
                .<ParityValue>mapToObj(ParityValue.Numeric::new)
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
    private static List<List<ParityValue>> combine(List<List<ParityValue>> candidates) {
        int rowsARound = candidates.stream().mapToInt(List::size).reduce(FEWEST_ROWS_A_ROUND, Math::max);
        Random random = new Random(0);
        List<List<ParityValue>> columns = new ArrayList<>();
        for (List<ParityValue> values : candidates) {
            List<ParityValue> deck = new ArrayList<>(values);
            List<ParityValue> column = new ArrayList<>();
            while (column.size() < ROUNDS * rowsARound) {
                Collections.shuffle(deck, random);
                column.addAll(deck);
            }
            columns.add(column);
        }
        List<List<ParityValue>> records = new ArrayList<>();
        for (int row = 0; row < ROUNDS * rowsARound; row++) {
            int at = row;
            records.add(columns.stream().map(column -> column.get(at)).toList());
        }
        return records;
    }
}
