package dev.compileml4j.export.parity;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Records on and beside every threshold and range end, with every special value and gap, and every category in several
 * spellings. A record has one field for each of the artifact's inputs, in their order: a {@code String} for a text
 * category or a boolean, and otherwise a {@code Double}. Empty text and NaN are missing. No number is infinite, and an
 * artifact always gives the same records.
 */
public final class ParityRows {
    /** Each round has every value, beside other settings of the other columns, since a pair's term needs two. */
    public static final int ROUNDS = 4;

    private static final int FEWEST_ROWS_A_ROUND = 50;

    private ParityRows() {}

    /** The records that must be refused come last, each for one field. */
    public static List<List<Object>> of(ArtifactContent content) {
        List<SortedSet<Double>> landmarks = landmarks(content);
        double[] scratch = new double[content.features().count()];
        List<List<Object>> accepted = new ArrayList<>();
        List<List<Object>> refused = new ArrayList<>();
        for (Encoder encoder : content.features().encoders()) {
            List<Object> fields =
                    fields(encoder.input(), landmarks.get(encoder.input().feature()));
            Predicate<Object> isRefused = field -> read(encoder, field, scratch).isFault();
            accepted.add(fields.stream().filter(isRefused.negate()).toList());
            refused.add(fields.stream().filter(isRefused).toList());
        }
        // A category with no label of its own refuses every record under the reject policy.
        List<List<Object>> records = combine(IntStream.range(0, accepted.size())
                .mapToObj(i -> accepted.get(i).isEmpty() ? refused.get(i) : accepted.get(i))
                .toList());
        for (int i = 0; i < refused.size(); i++) {
            for (Object field : refused.get(i)) {
                List<Object> record = new ArrayList<>(records.get(0));
                record.set(i, field);
                records.add(record);
            }
        }
        return records.stream().map(List::copyOf).toList();
    }

    /** For each input, one field for each set of features that these records give it. None of them is refused. */
    static List<List<ParityField>> distinctFields(ArtifactContent content) {
        List<SortedSet<Double>> landmarks = landmarks(content);
        double[] scratch = new double[content.features().count()];
        List<List<ParityField>> columns = new ArrayList<>();
        for (Encoder encoder : content.features().encoders()) {
            Input input = encoder.input();
            Map<List<Double>, ParityField> distinct = new LinkedHashMap<>();
            for (Object field : fields(input, landmarks.get(input.feature()))) {
                if (!read(encoder, field, scratch).isFault()) {
                    List<Double> features =
                            input.features().stream().map(j -> scratch[j]).toList();
                    distinct.putIfAbsent(features, new ParityField(field, features));
                }
            }
            columns.add(List.copyOf(distinct.values()));
        }
        return columns;
    }

    private static Reading read(Encoder encoder, Object field, double[] features) {
        return field instanceof String label
                ? encoder.putText(label, features)
                : encoder.putNumber((Double) field, features);
    }

    /** A record, as the runtime takes it. */
    public static Row row(Artifact artifact, List<? extends @Nullable Object> record) {
        List<String> columns = artifact.inputNames();
        Map<String, @Nullable Object> values = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            values.put(columns.get(i), record.get(i));
        }
        return Row.of(values);
    }

    /** By feature: the baseline, each threshold as written and where the input precision puts it, and a policy's cuts. */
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
        content.policy().stream()
                .flatMap(policy -> policy.parts().stream())
                .forEach(part -> landmarks.get(part.input().feature()).addAll(part.cuts()));
        return landmarks;
    }

    private static List<Object> fields(Input input, SortedSet<Double> landmarks) {
        if (input instanceof Input.TextCategory category) {
            return List.copyOf(LabelSpellings.of(category));
        }
        DoubleStream numbers = input instanceof Input.NumericCategory category
                ? knownAndUnseen(category)
                : onAndBeside((Input.Numeric) input, landmarks);
        return List.of(DoubleStream.concat(numbers, DoubleStream.of(Double.NaN))
                .boxed()
                .toArray());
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
    private static List<List<Object>> combine(List<List<Object>> candidates) {
        int rowsARound = candidates.stream().mapToInt(List::size).reduce(FEWEST_ROWS_A_ROUND, Math::max);
        Random random = new Random(0);
        List<List<Object>> records = new ArrayList<>();
        while (records.size() < ROUNDS * rowsARound) {
            records.add(new ArrayList<>());
        }
        for (List<Object> values : candidates) {
            List<Object> deck = new ArrayList<>(values);
            for (int row = 0; row < records.size(); row++) {
                if (row % deck.size() == 0) {
                    Collections.shuffle(deck, random);
                }
                records.get(row).add(deck.get(row % deck.size()));
            }
        }
        return records;
    }
}
