package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.learn.LearnedModel;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.Model;
import java.util.Arrays;

/**
 * A trained model on the artifact's scale, in integers.
 *
 * @param outOfFoldLogOdds by training row, in the log-odds that the map takes
 */
@SuppressWarnings("ArrayRecordComponent") // Models are never compared.
record ScaledModel(Model model, LatentMap map, double[] outOfFoldLogOdds) {
    static ScaledModel of(LearnedModel learned, CompileInputs inputs) {
        LatentMap map =
                LatentMap.covering(Arrays.stream(learned.outOfFoldLogOdds()).summaryStatistics());
        return new ScaledModel(map.quantize(learned.trees(), InputPrecision.FLOAT64), map, learned.outOfFoldLogOdds());
    }
}
