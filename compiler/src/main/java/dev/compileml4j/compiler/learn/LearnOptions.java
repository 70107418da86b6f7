package dev.compileml4j.compiler.learn;

import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.provenance.Yardsticks;
import java.util.Map;

/**
 * How to train. Maps are keyed by source column; the caller has checked the user's names and values.
 *
 * @param monotone +1 where risk may not fall as a number column rises, -1 where it may not rise
 * @param baseline the user's own baseline for number columns, in place of the median
 * @param compare whether to train the teacher and the logistic model of {@link Yardsticks} too
 */
public record LearnOptions(
        TreeOptions trees,
        Map<String, Integer> monotone,
        Map<String, Double> baseline,
        ModelDesign design,
        boolean compare) {}
