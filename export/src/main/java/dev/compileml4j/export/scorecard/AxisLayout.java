package dev.compileml4j.export.scorecard;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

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

    /** At most one. It stands apart from its interval, so that nobody takes "other" for a label or for a gap. */
    private final List<Draft> other = new ArrayList<>();

    private static final class Draft {
        final int interval;
        final List<String> labels = new ArrayList<>();
        final List<Double> numbers = new ArrayList<>();
        Optional<Bin.Range> range = Optional.empty();
        boolean missing;
        boolean otherwise;

        Draft(int interval) {
            this.interval = interval;
        }
    }

    AxisLayout(Features features, Input input, int feature, double[] thresholds) {
        this.features = features;
        this.feature = feature;
        this.thresholds = thresholds;
        this.encoder = features.encoder(input);
        this.encoded = new double[features.count()];
        if (!features.requires(input)) {
            landing(encoder::putMissing).missing = true;
        }
        if (input instanceof Input.Numeric numeric) {
            placeNumbers(numeric);
        } else if (input instanceof Input.NumericCategory category) {
            category.values().forEach(this::placeNumber);
            placeUnmatched(category.unmatched());
        } else if (input instanceof Input.TextCategory category) {
            category.labels().forEach(this::placeLabel);
            placeUnmatched(category.unmatched());
        }
    }

    private void placeUnmatched(Unmatched unmatched) {
        if (unmatched instanceof Unmatched.Other) {
            other.add(new Draft(intervalOf(encoder::putUnmatched)));
            other.get(0).otherwise = true;
        } else if (unmatched instanceof Unmatched.AsMissing && !features.requires(encoder.input())) {
            landing(encoder::putUnmatched).otherwise = true;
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
            draft(interval).range =
                    Optional.of(new Bin.Range(above, upTo, input.form().unit()));
        }
    }

    private void placeNumber(double value) {
        landing(row -> encoder.putNumber(value, row)).numbers.add(value);
    }

    private void placeLabel(String label) {
        landing(row -> encoder.putText(label, row)).labels.add(label);
    }

    private Draft landing(Consumer<double[]> encode) {
        return draft(intervalOf(encode));
    }

    private int intervalOf(Consumer<double[]> encode) {
        encode.accept(encoded);
        double value = Double.isNaN(encoded[feature]) ? features.baseline().get(feature) : encoded[feature];
        return Thresholds.binOf(thresholds, value);
    }

    private Draft draft(int interval) {
        return drafts.computeIfAbsent(interval, Draft::new);
    }

    private Stream<Draft> lines() {
        return Stream.concat(drafts.values().stream(), other.stream());
    }

    /** For each of the axis's bins, its interval among the thresholds. Those that no cell reaches have no bin. */
    List<Integer> intervals() {
        return lines().map(draft -> draft.interval).toList();
    }

    Axis axis() {
        Input input = encoder.input();
        Bin.MatchRule type = Bin.MatchRule.of(input);
        List<Bin> bins = lines().map(draft ->
                        new Bin(type, draft.range, draft.labels, draft.numbers, draft.missing, draft.otherwise))
                .toList();
        String name = features.names().get(feature);
        String label = features.displayNames().getOrDefault(name, title(input));
        return new Axis(name, label, input.column(), bins);
    }

    /** A flag's table is named for its column and what it tests, since the reader never sees a feature. */
    private String title(Input input) {
        if (feature == input.feature()) {
            return input.column();
        }
        String test = input.specialValues().stream()
                .filter(special -> special.flag().orElse(-1) == feature)
                .map(special -> "exactly " + ShortestDouble.brief(special.value()))
                .findFirst()
                .orElse("missing");
        return input.column() + " (" + test + ")";
    }
}
