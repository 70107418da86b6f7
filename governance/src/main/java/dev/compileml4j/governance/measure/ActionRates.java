package dev.compileml4j.governance.measure;

import dev.compileml4j.stats.inference.Proportion;

/** How some rows divide between the three actions. */
public record ActionRates(Proportion approved, Proportion referred, Proportion declined) {}
