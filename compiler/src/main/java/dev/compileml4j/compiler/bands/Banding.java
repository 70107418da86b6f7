package dev.compileml4j.compiler.bands;

import java.util.List;
import java.util.Optional;

/**
 * The cuts between bands, each the lowest score of the band above it.
 *
 * @param shortfall why there are fewer bands than were asked for, when there are
 */
public record Banding(List<Integer> cuts, Optional<String> shortfall) {}
