package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Reading;
import java.util.stream.IntStream;

/** An input that is encoded already: a cell for its own feature, and one for each of its flags. */
final class FeatureCells implements BoundInput {
    private final Encoder encoder;
    private final int[] columnOfFeature;
    private final int[] ownFeatures;

    FeatureCells(Encoder encoder, int[] columnOfFeature) {
        this.encoder = encoder;
        this.columnOfFeature = columnOfFeature;
        this.ownFeatures = IntStream.concat(
                        IntStream.of(encoder.input().feature()),
                        encoder.input().flags().stream().mapToInt(Integer::intValue))
                .toArray();
    }

    @Override
    public Reading read(Records records, int row, double[] features) {
        for (int feature : ownFeatures) {
            features[feature] = records.number(row, columnOfFeature[feature]);
        }
        Reading reading = encoder.check(features);
        if (reading.isFault()) {
            int column = columnOfFeature[encoder.faultyFeature(features)];
            throw records.badCell(row, column, reading.code(), Sentence.of(reading.complaint()));
        }
        return reading;
    }

    @Override
    public int column() {
        return columnOfFeature[ownFeatures[0]];
    }

    @Override
    public IntStream columns() {
        return IntStream.of(ownFeatures).map(feature -> columnOfFeature[feature]);
    }

    @Override
    public boolean readsNumbers() {
        return true;
    }
}
