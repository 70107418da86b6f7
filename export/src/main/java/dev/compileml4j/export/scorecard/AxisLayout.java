package dev.compileml4j.export.scorecard;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Restates the intervals of a numeric feature in terms of the user's column. It puts each kind of cell through the
 * runtime's own encoder and notes where it lands, so the encoding rules are not written a second time.
 */
final class AxisLayout {
    private final Features features;
    private final int feature;
    private final double[] thresholds;
    private final Encoder encoder;
    private final double[] encoded;
    private final SortedMap<Integer, Draft> drafts = new TreeMap<>();

    private static final class Draft {
        final List<String> labels = new ArrayList<>();
        final List<Double> numbers = new ArrayList<>();
        Optional<Bin.Range> range = Optional.empty();
        boolean missing;
        boolean otherwise;
    }

    AxisLayout(Features features, Input input, int feature, double[] thresholds) {
        this.features = features;
        this.feature = feature;
        this.thresholds = thresholds;
        this.encoder = features.encoder(input);
        this.encoded = new double[features.count()];
        boolean takesMissing = features.missingPolicy() == MissingPolicy.BASELINE;
        if (takesMissing) {
            Draft missing = landing(encoder::putMissing);
            missing.missing = true;
            // An unseen category counts as missing.
            missing.otherwise = !(input instanceof Input.Numeric);
        }
        if (input instanceof Input.Numeric numeric) {
            placeNumbers(numeric);
        } else if (input instanceof Input.NumericCategory category) {
            category.values().forEach(this::placeNumber);
        } else if (input instanceof Input.TextCategory category) {
            category.labels().forEach(this::placeLabel);
        }
    }

    private void placeNumbers(Input.Numeric input) {
        input.specialValues().forEach(special -> placeNumber(special.value()));
        if (feature != input.feature()) {
            // A flag is the same for every ordinary number, so special values that leave it so need no mention.
            Draft ordinary = landing(row -> input.flags().forEach(flag -> row[flag] = 0));
            ordinary.otherwise = true;
            ordinary.numbers.clear();
            return;
        }
        for (int interval = 0; interval <= thresholds.length; interval++) {
            double above = interval == 0 ? Double.NEGATIVE_INFINITY : thresholds[interval - 1];
            double upTo = interval == thresholds.length ? Double.POSITIVE_INFINITY : thresholds[interval];
            draft(interval).range = Optional.of(new Bin.Range(above, upTo));
        }
    }

    private void placeNumber(double value) {
        landing(row -> encoder.putNumber(value, row)).numbers.add(value);
    }

    private void placeLabel(String label) {
        landing(row -> encoder.putText(label, row)).labels.add(label);
    }

    private Draft landing(Consumer<double[]> encode) {
        encode.accept(encoded);
        double value = Double.isNaN(encoded[feature]) ? features.baseline().get(feature) : encoded[feature];
        // Adding 0 turns -0, which the search orders below 0, into 0.
        int found = Arrays.binarySearch(thresholds, value + 0.0);
        return draft(found >= 0 ? found : -found - 1);
    }

    private Draft draft(int interval) {
        return drafts.computeIfAbsent(interval, absent -> new Draft());
    }

    /** For each of the axis's bins, its interval among the thresholds. Those that no cell reaches have no bin. */
    List<Integer> intervals() {
        return List.copyOf(drafts.keySet());
    }

    Axis axis() {
        List<Bin> bins = drafts.values().stream()
                .map(draft -> new Bin(draft.range, draft.labels, draft.numbers, draft.missing, draft.otherwise))
                .toList();
        return new Axis(
                features.names().get(feature),
                features.label(feature),
                encoder.input().column(),
                bins);
    }
}
