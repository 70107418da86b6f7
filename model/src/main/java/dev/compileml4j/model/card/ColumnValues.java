package dev.compileml4j.model.card;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.binning.Thresholds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * Every kind of cell that a model can tell apart in one column, with the features that it becomes. Each is put through
 * the runtime's own encoder, so the encoding rules are not written a second time. They are numbered in the order of a
 * table: ranges and then special codes, or labels and then "other", and last the gap.
 */
final class ColumnValues {
    private final Input input;
    private final Encoder encoder;
    private final int featureCount;
    private final double[] cuts;
    private final List<Integer> features;
    private final List<Bin> bins = new ArrayList<>();
    private final List<double[]> encodings = new ArrayList<>();
    private final int gap;

    /** The cuts of a number ascend. A category ignores them. */
    ColumnValues(Features all, Input input, double[] cuts) {
        this.input = input;
        this.encoder = all.encoder(input);
        this.featureCount = all.count();
        this.cuts = cuts.clone();
        double baseline = all.baseline().get(input.feature());
        this.features = input.features();
        boolean unseenIsMissing = false;
        if (input instanceof Input.Category category) {
            addLabels(category, all);
            unseenIsMissing = category.unmatched() instanceof Unmatched.AsMissing;
        } else {
            addNumbers(all);
        }
        if (encoder.putMissing(new double[featureCount]).isFault()) {
            // Only a training row can have such a gap, and there it took the baseline.
            gap = input instanceof Input.Category ? ofCode(baseline) : Thresholds.binOf(cuts, baseline);
        } else {
            gap = bins.size();
            add(bin(List.of(), List.of(), true, unseenIsMissing), encoder::putMissing, all);
        }
    }

    private void addNumbers(Features all) {
        for (int interval = 0; interval <= cuts.length; interval++) {
            double above = interval == 0 ? Double.NEGATIVE_INFINITY : cuts[interval - 1];
            double upTo = interval == cuts.length ? Double.POSITIVE_INFINITY : cuts[interval];
            Bin.Range range = new Bin.Range(above, upTo, input.form().unit());
            Bin bin = new Bin(Bin.MatchRule.NUMBER, Optional.of(range), List.of(), List.of(), false, false);
            add(bin, row -> row[input.feature()] = upTo, all);
        }
        input.specialValues().forEach(special -> addNumber(special.value(), all));
    }

    private void addLabels(Input.Category category, Features all) {
        if (category instanceof Input.TextCategory text) {
            for (String label : text.labels()) {
                add(bin(List.of(label), List.of(), false, false), row -> encoder.putText(label, row), all);
            }
        } else {
            ((Input.NumericCategory) category).values().forEach(value -> addNumber(value, all));
        }
        if (category.unmatched() instanceof Unmatched.Other) {
            add(bin(List.of(), List.of(), false, true), encoder::putUnmatched, all);
        }
    }

    private void addNumber(double value, Features all) {
        add(bin(List.of(), List.of(value), false, false), row -> encoder.putNumber(value, row), all);
    }

    private Bin bin(List<String> labels, List<Double> numbers, boolean missing, boolean otherwise) {
        return new Bin(Bin.MatchRule.of(input), Optional.empty(), labels, numbers, missing, otherwise);
    }

    private void add(Bin bin, Consumer<double[]> encode, Features all) {
        double[] row = new double[featureCount];
        encode.accept(row);
        bins.add(bin);
        encodings.add(features.stream()
                .mapToDouble(
                        feature -> Double.isNaN(row[feature]) ? all.baseline().get(feature) : row[feature])
                .toArray());
    }

    Input input() {
        return input;
    }

    /** The column's own feature, and then its flags. */
    List<Integer> features() {
        return features;
    }

    int size() {
        return bins.size();
    }

    Bin bin(int value) {
        return bins.get(value);
    }

    /** What the trees see of one of the column's features. */
    double feature(int value, int feature) {
        return encodings.get(value)[features.indexOf(feature)];
    }

    /** Of a number as it is written, or of a category's code. NaN is a gap. */
    int of(double cell) {
        if (Double.isNaN(cell)) {
            return gap;
        }
        if (input instanceof Input.Category) {
            return ofCode(cell);
        }
        List<Input.SpecialValue> specials = input.specialValues();
        for (int special = 0; special < specials.size(); special++) {
            if (specials.get(special).value() == cell) {
                return cuts.length + 1 + special;
            }
        }
        return Thresholds.binOf(cuts, cell);
    }

    private int ofCode(double cell) {
        Input.Category category = (Input.Category) input;
        int code = Math.max(0, Math.min(category.codes() - 1, (int) cell));
        if (category.unmatched() instanceof Unmatched.Other other && code >= other.code()) {
            return code == other.code() ? category.size() : code - 1;
        }
        return code;
    }

    /** Of a category's label in any spelling. Empty if the artifact does not store it. */
    OptionalInt ofLabel(String label) {
        double[] row = new double[featureCount];
        return encoder.putText(label, row) == Reading.PRESENT
                ? OptionalInt.of(of(row[input.feature()]))
                : OptionalInt.empty();
    }
}
