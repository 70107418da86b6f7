package dev.compileml4j.governance.monitor;

/**
 * What makes a change material, and what makes it beyond chance.
 *
 * @param significance the chance of any false alert, over all periods, segments and features together
 * @param maxGiniDrop as a share of the reference's Gini
 * @param maxRoughGiniDrop the same, where that Gini is of the training rows themselves
 */
public record AlertRules(
        double significance,
        double maxPsi,
        double maxFeaturePsi,
        double maxGiniDrop,
        double maxRoughGiniDrop,
        double maxOddsRatio) {}
