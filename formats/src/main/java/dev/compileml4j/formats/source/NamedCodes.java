package dev.compileml4j.formats.source;

import java.util.stream.IntStream;

/**
 * The codes that a categorical feature's splits list. Training may have had others, which no split lists.
 *
 * @param highest -1 if there are none
 */
public record NamedCodes(ValueSet set, long count, long highest) {
    private static final ValueSet POSSIBLE = ValueSet.atLeast(0).and(ValueSet.below(0x1p31));

    public static NamedCodes of(SourceModel model, int feature) {
        ValueSet set = model.splits()
                .filter(split -> split.feature() == feature)
                .map(Split::left)
                .map(left -> left.contains(Double.MAX_VALUE) ? left.complement() : left)
                .reduce(ValueSet.NONE, ValueSet::or)
                .and(POSSIBLE);
        // A run of codes has a cut just below its first, and one just below the code after its last.
        double[] cuts = set.cuts();
        long count = IntStream.range(0, cuts.length / 2)
                .mapToLong(run -> Math.round(cuts[2 * run + 1] - cuts[2 * run]))
                .sum();
        return new NamedCodes(set, count, cuts.length == 0 ? -1 : (long) cuts[cuts.length - 1]);
    }
}
