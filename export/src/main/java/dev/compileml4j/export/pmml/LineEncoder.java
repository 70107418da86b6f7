package dev.compileml4j.export.pmml;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import java.util.List;
import java.util.Optional;

/** Asks the runtime's own binder for a value's features. They are empty where it refuses the value. */
final class LineEncoder {
    private final Encoder encoder;
    private final double[] row;

    LineEncoder(Features features, Input input) {
        this.encoder = features.encoder(input);
        this.row = new double[features.count()];
    }

    Optional<List<Double>> gap() {
        return features(encoder.putMissing(row));
    }

    Optional<List<Double>> number(double value) {
        return features(encoder.putNumber(value, row));
    }

    Optional<List<Double>> label(String text) {
        return features(encoder.putText(text, row));
    }

    Optional<List<Double>> unmatched() {
        return features(encoder.putUnmatched(row));
    }

    private Optional<List<Double>> features(Reading reading) {
        return reading.isFault()
                ? Optional.empty()
                : Optional.of(
                        encoder.input().features().stream().map(j -> row[j]).toList());
    }
}
