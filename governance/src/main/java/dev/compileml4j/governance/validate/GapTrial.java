package dev.compileml4j.governance.validate;

import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.engine.Engine;
import dev.compileml4j.runtime.engine.RowEngine;
import dev.compileml4j.runtime.engine.RowScratch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Empties each input in turn, in a table's first rows, and has the artifact score them. A table without gaps would
 * otherwise pass an artifact that sends them another way than its source does.
 */
final class GapTrial {
    private static final int MOST_ROWS = 50;

    /** A large model gets fewer rows, so that about this many of its trees are walked. */
    private static final long TREE_WALKS = 20_000_000;

    /** Whether the artifact's raw score departs from the source's for a row of the source's features. */
    interface Departure {
        boolean test(double[] sourceRow, long rawMicro);
    }

    private final Features features;
    private final RowEngine engine;
    private final RowScratch scratch;
    private final Map<Integer, Encoder> encoderOfSourceFeature = new TreeMap<>();
    private final Departure departure;
    private final Set<String> rerouted = new TreeSet<>();
    private long rowsLeft;

    /** The inputs are by the position of their feature in the source. */
    GapTrial(ArtifactContent content, Map<Integer, Input> inputs, int sourceTrees, Departure departure) {
        rowsLeft = Math.min(MOST_ROWS, 1 + TREE_WALKS / (1 + (long) inputs.size() * sourceTrees));
        this.features = content.features();
        this.engine = new Engine(content).rows();
        this.scratch = engine.newScratch();
        this.departure = departure;
        inputs.forEach((feature, input) -> {
            if (!features.requires(input)) {
                encoderOfSourceFeature.put(feature, features.encoder(input));
            }
        });
    }

    boolean wantsRows() {
        return rowsLeft > 0;
    }

    /** For a row on which the two agree. */
    void add(ScoredBlock block, int row, double[] sourceRow) {
        rowsLeft--;
        double[] encoded = IntStream.range(0, features.count())
                .mapToDouble(feature -> block.feature(row, feature))
                .toArray();
        encoderOfSourceFeature.forEach((feature, encoder) -> {
            double[] ours = encoded.clone();
            double[] theirs = sourceRow.clone();
            encoder.putMissing(ours);
            theirs[feature] = Double.NaN;
            if (departure.test(theirs, engine.rawMicro(ours, scratch))) {
                rerouted.add(encoder.input().column());
            }
        });
    }

    /** The columns in which a gap gave another score than the source's. */
    List<String> reroutedColumns() {
        return List.copyOf(rerouted);
    }
}
