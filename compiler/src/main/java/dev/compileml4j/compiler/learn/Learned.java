package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.trees.FloatModel;
import dev.compileml4j.runtime.contract.Input;
import java.util.List;
import java.util.Optional;

/**
 * What training found. Its arrays belong to the caller.
 *
 * @param inputs one for each column of the data, in its order
 * @param baseline by feature: the value that stands in for a missing one, and the reference of attribution
 * @param monotone by feature: +1, -1, or 0 where there is no constraint
 * @param model in log-odds of a bad outcome
 * @param outOfFoldLogOdds by training row, from a model and encodings that were fitted without that row
 * @param comparison present if the options asked for it
 */
@SuppressWarnings("ArrayRecordComponent") // Results are never compared.
public record Learned(
        List<String> featureNames,
        List<Input> inputs,
        double[] baseline,
        int[] monotone,
        FloatModel model,
        double[] outOfFoldLogOdds,
        Optional<Comparison> comparison) {}
