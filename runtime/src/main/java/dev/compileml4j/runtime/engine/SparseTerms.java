package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.engine.Crossings.Cut;
import dev.compileml4j.runtime.tables.FeatureTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The effects and the terms of the features that the model seldom tests, for one row at a time. Most of a wide model's
 * features are such, and finding all their bins would cost more than walking the trees.
 *
 * <p>An entry is a cut, the step of its feature's effect there, and one term that the cut shares with a partner. A row is
 * compared with each entry's cut, and only the entries that it lies across get worked out.
 */
final class SparseTerms {
    private record Entry(Cut own, long stepMicro, Cut partner, long weightMicro) {}

    private final Crossings own;
    private final Crossings partners;
    private final long[] stepsMicro;
    private final long[] weightsMicro;

    /** Takes the effects of the sparse features, and these terms. */
    SparseTerms(List<FeatureTable> tables, BitSet sparse, List<CornerTerm> terms) {
        List<Entry> entries = entries(tables, sparse, terms);
        entries.sort(Comparator.comparingInt(entry -> entry.own.feature()));
        own = new Crossings(entries.stream().map(Entry::own).toList());
        partners = new Crossings(entries.stream().map(Entry::partner).toList());
        stepsMicro = entries.stream().mapToLong(Entry::stepMicro).toArray();
        weightsMicro = entries.stream().mapToLong(Entry::weightMicro).toArray();
    }

    /** Pairs steps with terms where it can, which halves the entries. A term with a choice of steps takes what is left. */
    private static List<Entry> entries(List<FeatureTable> tables, BitSet sparse, List<CornerTerm> terms) {
        Map<Cut, Long> stepsLeft = steps(tables, sparse);
        List<Entry> entries = new ArrayList<>();
        List<Entry> withChoice = new ArrayList<>();
        for (CornerTerm term : terms) {
            Cut first = cut(tables, term.first(), term.firstCut());
            Cut second = cut(tables, term.second(), term.secondCut());
            Entry bare = new Entry(first, 0, second, term.weightMicro());
            if (stepsLeft.containsKey(first) && stepsLeft.containsKey(second)) {
                withChoice.add(bare);
            } else {
                entries.add(withStep(bare, stepsLeft));
            }
        }
        withChoice.forEach(bare -> entries.add(withStep(bare, stepsLeft)));
        stepsLeft.forEach((cut, micro) -> entries.add(new Entry(cut, micro, cut, 0)));
        return entries;
    }

    private static Entry withStep(Entry bare, Map<Cut, Long> stepsLeft) {
        boolean swap = !stepsLeft.containsKey(bare.own);
        Cut cut = swap ? bare.partner : bare.own;
        long step = Objects.requireNonNullElse(stepsLeft.remove(cut), 0L);
        return new Entry(cut, step, swap ? bare.own : bare.partner, bare.weightMicro);
    }

    /** How far an effect moves at each cut, away from the baseline, where it moves at all. */
    private static Map<Cut, Long> steps(List<FeatureTable> tables, BitSet sparse) {
        Map<Cut, Long> steps = new LinkedHashMap<>();
        sparse.stream().forEach(feature -> {
            long[] effects = tables.get(feature).effectsMicro();
            for (int index = 0; index + 1 < effects.length; index++) {
                Cut cut = cut(tables, feature, index);
                long rise = effects[index + 1] - effects[index];
                if (rise != 0) {
                    steps.put(cut, cut.up() ? rise : -rise);
                }
            }
        });
        return steps;
    }

    private static Cut cut(List<FeatureTable> tables, int feature, int index) {
        FeatureTable table = tables.get(feature);
        return new Cut(feature, table.threshold(index), table.baselineBin() <= index);
    }

    /** The words that hold a bit for each entry. */
    int words() {
        return own.words();
    }

    /** The sum of one row's steps and terms. */
    long sumMicro(double[] row, RowScratch scratch) {
        long[] crossed = own.mark(row, scratch.crossedEntries);
        long sum = 0;
        for (int word = 0; word < crossed.length; word++) {
            for (long bits = crossed[word]; bits != 0; bits &= bits - 1) {
                int entry = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                sum += stepsMicro[entry] + weightsMicro[entry] * partners.across(row, entry);
            }
        }
        return sum;
    }

    /** Adds one row's steps and terms to the contributions of their features, and returns their sum. */
    long share(double[] row, RowScratch scratch, long[] halfMicro) {
        long[] crossed = own.mark(row, scratch.crossedEntries);
        long sum = 0;
        for (int word = 0; word < crossed.length; word++) {
            for (long bits = crossed[word]; bits != 0; bits &= bits - 1) {
                int entry = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                int feature = own.features[entry];
                int partner = partners.features[entry];
                long step = stepsMicro[entry];
                long term = weightsMicro[entry] * partners.across(row, entry);
                halfMicro[feature] += 2 * step + term;
                halfMicro[partner] += term;
                sum += step + term;
            }
        }
        return sum;
    }
}
