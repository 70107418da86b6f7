package dev.compileml4j.export.parity;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.List;

/** Numeric features on which a target's check would show a departure from the runtime's. Many must be refused. */
public final class ParityFeatures {
    private ParityFeatures() {}

    /** A sound row, and that row with the features of one input changed. */
    public static List<double[]> around(Features features, double[] sound) {
        List<double[]> rows = new ArrayList<>(List.<double[]>of(sound));
        for (Input input : features.inputs()) {
            List<Integer> flags = input.flags();
            double[] unflagged = sound.clone();
            flags.forEach(flag -> unflagged[flag] = 0);
            for (double value : values(input, features.baseline().get(input.feature()))) {
                double[] row = with(unflagged, input.feature(), value);
                rows.add(row);
                flags.forEach(flag -> rows.add(with(row, flag, 1)));
                if (flags.size() > 1) {
                    rows.add(with(with(row, flags.get(0), 1), flags.get(1), 1));
                }
            }
            for (int flag : flags) {
                List.of(-0.0, 0.5, 2.0, Double.NaN).forEach(value -> rows.add(with(unflagged, flag, value)));
            }
        }
        return rows;
    }

    /** The same row in its other sound form: beside a flag that is set, a gap and the baseline change places. */
    public static double[] restated(Features features, double[] sound) {
        double[] row = sound.clone();
        for (Input input : features.inputs()) {
            if (!features.requires(input) && input.flags().stream().anyMatch(flag -> sound[flag] == 1)) {
                int own = input.feature();
                row[own] = Double.isNaN(sound[own]) ? features.baseline().get(own) : Double.NaN;
            }
        }
        return row;
    }

    private static List<Double> values(Input input, double baseline) {
        List<Double> values = new ArrayList<>(List.of(Double.NaN, baseline));
        if (input instanceof Input.Category category) {
            double last = category.codes() - 1;
            values.addAll(List.of(-1.0, -0.0, 0.5, 1.0, last - 0.5, Math.nextDown(last), last, last + 1));
        } else if (input instanceof Input.Numeric number) {
            number.specialValues().forEach(special -> values.add(special.value()));
            values.add(Math.nextUp(baseline));
        }
        return values;
    }

    private static double[] with(double[] row, int feature, double value) {
        double[] changed = row.clone();
        changed[feature] = value;
        return changed;
    }
}
