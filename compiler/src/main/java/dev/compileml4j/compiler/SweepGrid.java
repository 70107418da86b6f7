package dev.compileml4j.compiler;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import java.util.List;

/** The values that a sweep combines. Immutable. */
public final class SweepGrid {
    final List<Integer> trees;
    final List<Integer> depths;
    final List<Integer> bands;

    private SweepGrid(List<Integer> trees, List<Integer> depths, List<Integer> bands) {
        this.trees = List.copyOf(trees);
        this.depths = List.copyOf(depths);
        this.bands = List.copyOf(bands);
    }

    /**
     * Values for {@link CompileOptions.Builder#trees}, {@link CompileOptions.Builder#depth} and
     * {@link CompileOptions.Builder#bands}.
     *
     * @throws IllegalArgumentException if a list is empty, or has a value out of range
     */
    public static SweepGrid of(List<Integer> trees, List<Integer> depths, List<Integer> bands) {
        if (trees.isEmpty() || depths.isEmpty() || bands.isEmpty()) {
            throw new SettingException(Sentence.of(Setting.TREES)
                    .then(", ")
                    .then(Setting.DEPTH)
                    .then(" and ")
                    .then(Setting.BANDS)
                    .then(" each need a value"));
        }
        CompileOptions.Builder ranges = CompileOptions.builder();
        trees.forEach(ranges::trees);
        depths.forEach(ranges::depth);
        bands.forEach(ranges::bands);
        return new SweepGrid(trees, depths, bands);
    }
}
