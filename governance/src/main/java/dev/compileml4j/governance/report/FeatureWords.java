package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.Figures;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Says a numeric feature's values in the user's terms: a category by its label, and a flag as yes or no. */
final class FeatureWords {
    private static final List<String> FLAG = List.of("no", "yes");

    private final Features features;
    private final List<List<String>> levels;
    private final int[] inputOf;

    FeatureWords(Features features) {
        this.features = features;
        this.levels = new ArrayList<>(Collections.nCopies(features.count(), FLAG));
        this.inputOf = new int[features.count()];
        for (int index = 0; index < features.inputs().size(); index++) {
            Input input = features.inputs().get(index);
            levels.set(input.feature(), labels(input));
            inputOf[input.feature()] = index;
            for (int flag : input.flags()) {
                inputOf[flag] = index;
            }
        }
    }

    private static List<String> labels(Input input) {
        if (input instanceof Input.TextCategory text) {
            return text.labels();
        } else if (input instanceof Input.NumericCategory coded) {
            return coded.values().stream().map(FeatureWords::number).toList();
        }
        return List.of();
    }

    /** What the codes 0, 1, 2 and so on stand for; empty for a feature that is a quantity. */
    List<String> levels(int feature) {
        return levels.get(feature);
    }

    boolean isFlag(int feature) {
        return features.inputs().get(inputOf[feature]).feature() != feature;
    }

    /** Every feature's value in one row. */
    List<String> values(ScoredBlock block, int row) {
        return IntStream.range(0, features.count())
                .mapToObj(feature -> value(block, row, feature))
                .toList();
    }

    private String value(ScoredBlock block, int row, int feature) {
        double value = block.feature(row, feature);
        if (value == (int) value && value >= 0 && value < levels(feature).size()) {
            return levels(feature).get((int) value);
        }
        // The cell comes first: a special code or an unseen category is no longer there in the feature.
        OptionalInt column = block.records()
                .header()
                .find(features.inputs().get(inputOf[feature]).column());
        if (!isFlag(feature)
                && column.isPresent()
                && !block.records().isMissing(block.recordRow(row), column.getAsInt())) {
            String cell = block.records().text(block.recordRow(row), column.getAsInt());
            return Double.isNaN(value) && !levels(feature).isEmpty() ? "unseen: " + cell : cell;
        }
        return Double.isNaN(value) ? "missing" : number(value);
    }

    private static String number(double value) {
        return Double.isFinite(value) ? ShortestDouble.toString(value).replaceFirst("\\.0$", "") : Figures.brief(value);
    }
}
