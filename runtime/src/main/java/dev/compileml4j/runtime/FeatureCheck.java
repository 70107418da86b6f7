package dev.compileml4j.runtime;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.List;

/** Refuses numeric features that no record could have given. */
final class FeatureCheck {
    private final List<String> names;

    /** Plain numbers are left out where they may be missing, so that they cost a batch nothing. */
    private final Encoder[] limiting;

    FeatureCheck(Features features, List<Encoder> encoders) {
        names = features.names();
        limiting = encoders.stream().filter(Encoder::limitsFeatures).toArray(Encoder[]::new);
    }

    void require(double[] features) {
        requireCount(features.length, "values");
        for (Encoder encoder : limiting) {
            if (encoder.check(features).isFault()) {
                throw refusal("", features);
            }
        }
    }

    /** Checks rows {@code from} up to {@code to}. The scratch array has room for one row. */
    void require(double[][] columns, int from, int to, double[] scratch) {
        int firstBad = to;
        for (Encoder encoder : limiting) {
            for (int row = from; row < firstBad; row++) {
                encoder.gather(columns, row, scratch);
                if (encoder.check(scratch).isFault()) {
                    firstBad = row;
                }
            }
        }
        if (firstBad < to) {
            for (Encoder encoder : limiting) {
                encoder.gather(columns, firstBad, scratch);
            }
            throw refusal("row " + firstBad + ": ", scratch);
        }
    }

    void requireCount(int count, String things) {
        if (count != names.size()) {
            throw new RowException(
                    "got " + count + " " + things + ", but the artifact has " + names.size() + " features");
        }
    }

    private RowException refusal(String place, double[] features) {
        List<Fault> faults = new ArrayList<>();
        for (Encoder encoder : limiting) {
            Reading reading = encoder.check(features);
            if (reading.isFault()) {
                int feature = encoder.faultyFeature(features);
                String value = reading == Reading.REQUIRED ? " " : ": " + ShortestDouble.plain(features[feature]) + " ";
                String name = names.get(feature);
                faults.add(Fault.of(reading, name, place + "\"" + name + "\"" + value + reading.complaint()));
            }
        }
        return new RowException(faults);
    }
}
