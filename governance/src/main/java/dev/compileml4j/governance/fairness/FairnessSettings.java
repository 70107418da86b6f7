package dev.compileml4j.governance.fairness;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * Which groups to compare, and where.
 *
 * @param cutoff the lowest {@code latent_int} that is declined
 * @param nearPoints how far to each side of the cutoff counts as near it
 */
public record FairnessSettings(
        String groupColumn, long cutoff, Optional<String> referenceGroup, OptionalLong nearPoints) {}
