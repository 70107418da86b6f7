package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.sample.Column;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The training rows as the artifact's numeric features, encoded one at a time by the runtime's own encoders. */
public final class FeatureRows {
    private final int rows;
    private final int features;
    private final List<Encoder> encoders;
    private final List<Column> columns;

    public FeatureRows(TrainingTable table, Features features) {
        Map<String, Column> byName =
                table.columns().stream().collect(Collectors.toMap(Column::name, Function.identity()));
        this.rows = table.rows();
        this.features = features.count();
        encoders = features.encoders();
        columns = features.inputs().stream()
                .map(input -> Objects.requireNonNull(byName.get(input.column())))
                .toList();
    }

    public int size() {
        return rows;
    }

    /** With NaN where a value is missing. */
    public double[] get(int row) {
        double[] values = new double[features];
        for (int input = 0; input < encoders.size(); input++) {
            Encoder encoder = encoders.get(input);
            Column column = columns.get(input);
            if (column instanceof Column.Numbers flags
                    && flags.trueOrFalse()
                    && encoder.input() instanceof Input.Category) {
                double value = flags.values()[row];
                encoder.putText(Double.isNaN(value) ? "" : String.valueOf(value == 1), values);
            } else if (column instanceof Column.Numbers numbers) {
                encoder.putNumber(numbers.values()[row], values);
            } else if (column instanceof Column.Codes codes) {
                encoder.putNumber(codes.values()[row], values);
            } else if (column instanceof Column.Labels text && text.labelOfRow()[row] != Column.Labels.MISSING) {
                encoder.putText(text.labels().get(text.labelOfRow()[row]), values);
            } else {
                encoder.putMissing(values);
            }
        }
        return values;
    }
}
