package dev.compileml4j.governance.report;

import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** Keeps the first row in each slice of the score range, so that one pass yields a row near any percentile. */
final class ExampleRows {
    private static final int SLICES = 200;

    private final long microScale;
    private final FeatureWords words;
    private final long[] rows = new long[SLICES + 1];
    private final Map<Integer, Applicant> first = new HashMap<>();

    ExampleRows(long microScale, FeatureWords words) {
        this.microScale = microScale;
        this.words = words;
    }

    void add(ScoredBlock block, int row) {
        int slice = (int) (block.batch().latentMicro(row) / (double) microScale * SLICES);
        if (rows[slice]++ == 0) {
            first.put(slice, Applicant.of(block, row, words));
        }
    }

    Applicant near(int percentile) {
        double rank = LongStream.of(rows).sum() * (percentile / 100.0);
        int slice = 0;
        for (long upTo = rows[0]; (double) upTo <= rank; upTo += rows[slice]) {
            slice++;
        }
        return Objects.requireNonNull(first.get(slice));
    }
}
