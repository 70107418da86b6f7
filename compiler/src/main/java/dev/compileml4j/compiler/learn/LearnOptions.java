package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ModelDesign;
import java.util.Map;

/**
 * How to train. Maps are keyed by source column; the caller has checked the user's names and values.
 *
 * @param monotone +1 where risk may not fall as a number column rises, -1 where it may not rise, and 0
 *     where it is free. The held-out folds decide for the others
 * @param baseline the user's own baseline for number columns, in place of the median
 */
public record LearnOptions(
        TreeOptions trees, Map<String, Integer> monotone, Map<String, Double> baseline, ModelDesign design) {}
