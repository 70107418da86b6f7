package dev.compileml4j.export.scorecard;

import java.util.List;

/**
 * One feature's bins, in terms of the column of a user's record that it comes from. A cell belongs to the first of
 * these that there is: the bin for a missing cell, if it is missing; the bin that lists its value; the bin for any
 * other value; the bin whose range holds it. A record that finds no bin is one that the artifact refuses.
 *
 * @param label the feature's display name, or else the column's name, to which a flag adds what it tests
 */
public record Axis(String feature, String label, String column, List<Bin> bins) {
    public Axis {
        bins = List.copyOf(bins);
    }
}
