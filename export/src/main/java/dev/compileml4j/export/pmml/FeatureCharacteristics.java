package dev.compileml4j.export.pmml;

import static dev.compileml4j.export.pmml.PmmlMarkup.halves;

import dev.compileml4j.export.pmml.ColumnLines.LineGroup;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.runtime.tables.FeatureTable;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.dmg.pmml.True;
import org.dmg.pmml.scorecard.Attribute;
import org.dmg.pmml.scorecard.Characteristic;
import org.dmg.pmml.scorecard.Characteristics;
import org.dmg.pmml.scorecard.ComplexPartialScore;

/**
 * Each feature's contribution as characteristics: one for its main effect, and one for its half of each pair. They are in
 * the order of the features, since the standard gives a tie to the code that comes first in the file.
 */
final class FeatureCharacteristics {
    /** Below 2^50, so a double holds every sum to an eighth, in whatever order an engine adds. */
    private static final long MOST_MICRO = 1_000_000_000_000_000L;

    /** A feature's column, and the feature's bin in each of that column's lines. */
    private record BinnedLines(ColumnLines column, List<Integer> bins) {
        int[] cells(int[] cuts) {
            return bins.stream().mapToInt(bin -> PairTable.cellOf(cuts, bin)).toArray();
        }
    }

    private final List<String> names;
    private final List<ReasonText> texts;
    private final ModelTables tables;
    private final RankedCodes codes;
    private final BinnedLines[] lines;
    private final EntryBudget budget = new EntryBudget();
    private final Characteristics characteristics = new Characteristics();
    private final List<Characteristic> mainEffects = new ArrayList<>();
    private long reachHalfMicro;

    private FeatureCharacteristics(
            ArtifactContent content, ModelTables tables, List<ColumnLines> columns, RankedCodes codes) {
        this.names = content.features().names();
        this.texts = content.reasonTexts();
        this.tables = tables;
        this.codes = codes;
        this.lines = new BinnedLines[names.size()];
        for (int position = 0; position < columns.size(); position++) {
            Input input = content.features().inputs().get(position);
            for (int at = 0; at < input.features().size(); at++) {
                int feature = input.features().get(at);
                lines[feature] =
                        binned(columns.get(position), at, tables.features().get(feature));
            }
        }
    }

    /** The columns are in the order of the inputs. */
    static Characteristics of(
            ArtifactContent content, ModelTables tables, List<ColumnLines> columns, RankedCodes codes) {
        EntryBudget.require(
                2 * tables.pairs().stream().mapToLong(PairTable::cellCount).sum());
        return new FeatureCharacteristics(content, tables, columns, codes).build();
    }

    private static BinnedLines binned(ColumnLines column, int at, FeatureTable table) {
        double[] thresholds = table.thresholds();
        List<Integer> bins = column.features().stream()
                .map(line -> line.get(at))
                .map(value -> value.isNaN() ? table.baselineBin() : countBelow(thresholds, value))
                .toList();
        return new BinnedLines(column, bins);
    }

    private static int countBelow(double[] thresholds, double value) {
        int found = Arrays.binarySearch(thresholds, value + 0.0);
        return found >= 0 ? found : -found - 1;
    }

    private Characteristics build() {
        reach(2 * tables.baseMicro());
        Map<Integer, List<PairTable>> pairsOfFeature = new HashMap<>();
        for (PairTable pair : tables.pairs()) {
            IntStream.of(pair.first(), pair.second())
                    .forEach(j -> pairsOfFeature
                            .computeIfAbsent(j, none -> new ArrayList<>())
                            .add(pair));
        }
        for (int feature = 0; feature < names.size(); feature++) {
            List<HalfPair> halves = new ArrayList<>();
            for (PairTable pair : pairsOfFeature.getOrDefault(feature, List.of())) {
                halves.add(new HalfPair(feature, pair));
            }
            addMainEffect(
                    feature, halves.stream().filter(HalfPair::isInOneColumn).toList());
            halves.stream().filter(half -> !half.isInOneColumn()).forEach(this::addHalf);
        }
        for (int feature = 0; feature < names.size(); feature++) {
            Characteristic main = mainEffects.get(feature);
            main.setBaselineScore(
                    codes.baseline(feature, reachHalfMicro / 2).add((BigDecimal) main.getBaselineScore()));
        }
        return characteristics.addCharacteristics(new Characteristic()
                .setName("end of the adverse reasons")
                .setReasonCode(codes.marker())
                .setBaselineScore(RankedCodes.MARKER_BASELINE)
                .addAttributes(new Attribute(new True()).setPartialScore(0)));
    }

    /** A pair within one column, such as a value and its flag, is a part of the main effect. */
    private void addMainEffect(int feature, List<HalfPair> ownPairs) {
        long[] effectMicro = tables.features().get(feature).effectsMicro();
        long[] halfMicro = lines[feature].bins().stream()
                .mapToLong(bin -> 2 * effectMicro[bin])
                .toArray();
        for (HalfPair half : ownPairs) {
            Arrays.setAll(halfMicro, line -> halfMicro[line] + half.halfMicro(half.ownCells[line], line));
        }
        Characteristic main = add(feature, names.get(feature), largest(halfMicro));
        mainEffects.add(main);
        for (LineGroup group : lines[feature].column().groups(halfMicro)) {
            budget.spend(1);
            main.addAttributes(new Attribute(group.condition()).setPartialScore(halves(group.value())));
        }
    }

    /** A characteristic's predicates may test only one field, so the other column is looked up in the partial score. */
    private void addHalf(HalfPair half) {
        long largest = Arrays.stream(half.gridMicro)
                .mapToLong(FeatureCharacteristics::largest)
                .max()
                .orElse(0);
        String name = names.get(half.feature) + " with " + names.get(half.other);
        Characteristic characteristic = add(half.feature, name, largest);
        long[] ownCells = Arrays.stream(half.ownCells).asLongStream().toArray();
        for (LineGroup group : lines[half.feature].column().groups(ownCells)) {
            long[] halfMicro = IntStream.range(0, half.otherCells.length)
                    .mapToLong(line -> half.halfMicro((int) group.value(), line))
                    .toArray();
            Attribute attribute = new Attribute(group.condition());
            if (largest(halfMicro) == 0) {
                attribute.setPartialScore(0);
            } else {
                attribute.setComplexPartialScore(
                        new ComplexPartialScore(lines[half.other].column().lookUp(halfMicro, budget)));
            }
            characteristic.addAttributes(attribute);
        }
    }

    /** A suppressed feature's baseline score is at least its every partial score, so that it is never adverse. */
    private Characteristic add(int feature, String name, long largestHalfMicro) {
        reach(largestHalfMicro);
        Characteristic characteristic = new Characteristic()
                .setName(name)
                .setReasonCode(codes.of(feature))
                .setBaselineScore(halves(texts.get(feature).suppressed() ? largestHalfMicro : 0));
        characteristics.addCharacteristics(characteristic);
        return characteristic;
    }

    private void reach(long halfMicro) {
        reachHalfMicro += Math.abs(halfMicro);
        if (reachHalfMicro > 2 * MOST_MICRO) {
            throw ExportCode.PMML_NOT_EXACT.refusal("the partial scores could add up to more than 10^15, and a PMML"
                    + " engine adds in doubles, which might then round. Export to another target");
        }
    }

    private static long largest(long[] values) {
        return Arrays.stream(values).map(Math::abs).max().orElse(0);
    }

    /** A pair's grid as one of its features sees it. */
    private final class HalfPair {
        private final int feature;
        private final int other;
        private final boolean isFirst;
        private final long[][] gridMicro;
        /** By line of each column, its row or column of the grid. */
        private final int[] ownCells;

        private final int[] otherCells;

        HalfPair(int feature, PairTable pair) {
            this.feature = feature;
            this.isFirst = feature == pair.first();
            this.other = isFirst ? pair.second() : pair.first();
            this.gridMicro = pair.gridMicro();
            this.ownCells = lines[feature].cells(isFirst ? pair.firstCuts() : pair.secondCuts());
            this.otherCells = lines[other].cells(isFirst ? pair.secondCuts() : pair.firstCuts());
        }

        boolean isInOneColumn() {
            return lines[feature].column().equals(lines[other].column());
        }

        /** Half of a cell, counted in halves, is the cell. */
        long halfMicro(int ownCell, int otherLine) {
            return isFirst ? gridMicro[ownCell][otherCells[otherLine]] : gridMicro[otherCells[otherLine]][ownCell];
        }
    }
}
