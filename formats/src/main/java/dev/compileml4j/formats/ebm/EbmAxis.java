package dev.compileml4j.formats.ebm;

import dev.compileml4j.formats.source.ValueSet;
import java.util.List;

/**
 * How one feature indexes a term's scores.
 *
 * @param bins from index 1, since index 0 is for a gap. A range takes in all lower values too, so that it is one
 *     threshold
 * @param length the scores along it. The last is for an unseen label, or for text where a number belongs
 * @param ordered whether the bins are rising ranges of a number
 */
record EbmAxis(int feature, List<ValueSet> bins, int length, boolean ordered) {}
