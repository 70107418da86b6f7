package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.contract.Input;
import java.util.List;

/**
 * One column's share of a reason. Its size is the contribution of its features, less its reference.
 *
 * <p>The column's value picks one of the sentences, by position, or is {@link #SILENT}. A special code whose flag is set
 * is looked at first, then a gap, and then the ranges.
 *
 * @param features those of the column's features that have this reason's code
 * @param cuts increasing; they part the values of the column's own feature, which for a category are its codes
 * @param ranges the sentence for each range, which is up to and including its cut; the last is open
 * @param special the sentence for each of the column's special codes
 */
public record NoticePart(
        Input input,
        List<Integer> features,
        long referenceHalfMicro,
        List<NoticeSentence> sentences,
        List<Double> cuts,
        List<Integer> ranges,
        List<Integer> special,
        int missing) {
    /** For a value of which nothing adverse could truly be said, such as the column's best. */
    public static final int SILENT = -1;

    public NoticePart {
        features = List.copyOf(features);
        sentences = List.copyOf(sentences);
        cuts = List.copyOf(cuts);
        ranges = List.copyOf(ranges);
        special = List.copyOf(special);
    }
}
