package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables in 32 bits, for the artifacts whose every sum and sort key provably fits. */
final class ColumnTables {
    private static final int BITS = 30;
    /** A vectorised term costs about a sixteenth of a grid lookup. */
    private static final int FEWEST_CORNERS_FOR_GRID = 16;

    final int[][] effectsMicro;
    final List<Optional<CoarseSteps>> coarseSteps;
    private final ModelTables tables;
    private final long[] largestHalfMicro;
    private @Nullable Interactions interactions;

    private ColumnTables(ModelTables tables, long[] largestHalfMicro) {
        this.largestHalfMicro = largestHalfMicro;
        effectsMicro = tables.features().stream()
                .map(feature -> Arrays.stream(feature.effectsMicro())
                        .mapToInt(Math::toIntExact)
                        .toArray())
                .toArray(int[][]::new);
        coarseSteps = tables.features().stream().map(CoarseSteps::of).toList();
        this.tables = tables;
    }

    /** Built for the first batch, since the grids may take megabytes that a caller of single rows never uses. */
    synchronized Interactions interactions() {
        if (interactions == null) {
            interactions = new Interactions(tables, FEWEST_CORNERS_FOR_GRID);
        }
        return interactions;
    }

    static Optional<ColumnTables> of(ModelTables tables, DisplayRounding rounding) {
        long[] largest = largestHalfMicro(tables);
        boolean fits = tables.deepTrees().isEmpty()
                && rounding.keyBits <= BITS
                && Arrays.stream(largest).sum() < 1L << BITS
                && Arrays.stream(largest).allMatch(size -> size < 1L << (BITS - rounding.indexBits));
        return fits ? Optional.of(new ColumnTables(tables, largest)) : Optional.empty();
    }

    /** Whether the sort keys of a policy's reasons fit too. */
    boolean fits(NoticeTables notices, DisplayRounding rounding) {
        return notices.parts.length <= 1 << rounding.indexBits
                && Stream.of(notices.parts)
                        .allMatch(reason ->
                                Stream.of(reason).mapToLong(this::largestSize).sum()
                                        < 1L << (BITS - rounding.indexBits));
    }

    private long largestSize(NoticeTables.Part part) {
        return Math.abs(part.referenceHalfMicro)
                + IntStream.of(part.features)
                        .mapToLong(feature -> largestHalfMicro[feature])
                        .sum();
    }

    /** For each feature, a bound on the size of its contribution. */
    private static long[] largestHalfMicro(ModelTables tables) {
        long[] largest = new long[tables.features().size()];
        for (int j = 0; j < largest.length; j++) {
            long[] effects = tables.features().get(j).effectsMicro();
            largest[j] = 2 * Arrays.stream(effects).map(Math::abs).max().orElse(0);
        }
        for (PairTable pair : tables.pairs()) {
            long size = pair.corners().stream()
                    .mapToLong(corner -> Math.abs(corner.weightMicro()))
                    .sum();
            largest[pair.first()] += size;
            largest[pair.second()] += size;
        }
        return largest;
    }
}
