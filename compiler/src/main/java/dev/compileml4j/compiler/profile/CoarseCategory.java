package dev.compileml4j.compiler.profile;

import dev.compileml4j.compiler.profile.CoarseLine.LabelSet;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.inference.Significance;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A category or a boolean in coarse bins: the modeller's own groups, and then the other labels by their bad rates.
 *
 * <p>Sorting many labels by their outcomes finds a strong pattern in pure noise. So they are sorted only if they differ
 * by more than chance, and {@link #expectedLines} then keeps only what fresh rows would repeat.
 */
public final class CoarseCategory {
    /** Up to the months of a year, chance adds little, and the information value stays the textbook one. */
    private static final int MANY_LABELS = 12;

    private static final int MAX_CELLS = 100;
    private static final double CHANCE = 0.05;
    private static final double CHANCE_AMONG_MANY = 0.001;

    private record Label(String text, Tally tally) {}

    private static final Comparator<Label> COMMONEST_FIRST =
            Comparator.<Label>comparingLong(label -> -label.tally().rows()).thenComparing(Label::text);

    private final ProfileSample sample;
    private final List<CoarseLine> lines = new ArrayList<>();
    private final int distinct;
    private final int ownGroups;

    /** The share of the differences between many labels that chance does not explain; otherwise 1. */
    private double trustedShare = 1;

    public CoarseCategory(Column column, ColumnDesign design, ProfileSample sample) {
        this.sample = sample;
        List<String> texts;
        IntUnaryOperator labelOfRow;
        if (column instanceof Column.Labels text) {
            texts = text.labels();
            labelOfRow = row -> text.labelOfRow()[row];
        } else {
            double[] values = Column.numbersOf(column).toArray();
            DistinctValues known = new DistinctValues(Arrays.stream(values).filter(value -> !Double.isNaN(value)));
            texts = IntStream.range(0, known.size())
                    .mapToDouble(known::value)
                    .mapToObj(value ->
                            column instanceof Column.Codes ? ShortestDouble.brief(value) : String.valueOf(value == 1))
                    .toList();
            labelOfRow = row -> Double.isNaN(values[row]) ? Column.Labels.MISSING : known.indexOf(values[row]);
        }
        distinct = texts.size();
        ownGroups = groups(design).size();
        List<Tally> tallies = sample.tally(distinct, labelOfRow);
        List<Label> left = new ArrayList<>(IntStream.range(0, distinct)
                .mapToObj(label -> new Label(texts.get(label), tallies.get(label)))
                .sorted(COMMONEST_FIRST)
                .toList());
        for (List<String> group : groups(design)) {
            Predicate<Label> isNamed = label -> group.contains(label.text());
            lines.add(line(left.stream().filter(isNamed).toList()));
            left.removeIf(isNamed);
        }
        grouped(left, tallies).stream()
                .map(CoarseCategory::line)
                .sorted(Comparator.comparingDouble(line -> line.tally().badRate()))
                .forEach(lines::add);
        lines.add(new CoarseLine.Gaps(
                sample.tally(1, row -> labelOfRow.applyAsInt(row) == Column.Labels.MISSING ? 0 : -1)
                        .get(0)));
    }

    /** With labels as the table has them. A boolean's groups have become its cuts. */
    private static List<List<String>> groups(ColumnDesign design) {
        return design.cuts()
                .map(cuts ->
                        cuts.isEmpty() ? List.of(List.of("false", "true")) : List.of(List.of("false"), List.of("true")))
                .orElse(design.groups());
    }

    private List<List<Label>> grouped(List<Label> labels, List<Tally> ofEveryLabel) {
        // Rare labels move as one. If they are still few, their own outcomes must not choose their line.
        List<List<Label>> units = new ArrayList<>(labels.stream()
                .filter(label -> !label.tally().isFew())
                .map(List::of)
                .toList());
        List<Label> rare =
                labels.stream().filter(label -> label.tally().isFew()).toList();
        if (tally(rare).isFew() && !units.isEmpty()) {
            units.set(0, joined(List.of(units.get(0), rare)));
        } else if (!rare.isEmpty()) {
            units.add(rare);
        }
        boolean many = units.size() > MANY_LABELS;
        double least = many ? sample.leastCases(ofEveryLabel) : sample.leastCasesOfALabel(ofEveryLabel);
        if (units.size() <= CellMerger.MAX_BINS) {
            return byBadRate(units, least, -1);
        }
        int freedom = units.size() - 1;
        double chiSquared =
                sample.chiSquared(units.stream().map(CoarseCategory::tally).toList());
        if (chiSquared < Significance.chiSquaredLimit(freedom, many ? CHANCE_AMONG_MANY : CHANCE)) {
            return bySize(units, least);
        }
        trustedShare = many ? 1 - freedom / chiSquared : 1;
        return byBadRate(units, least, CellMerger.USUAL_COST);
    }

    /** The commonest labels stand alone, and the others share a line. */
    private static List<List<Label>> bySize(List<List<Label>> units, double least) {
        int alone = 0;
        while (alone < CellMerger.MAX_BINS - 1
                && tally(units.get(alone)).reaches(least)
                && tally(joined(units.subList(alone + 1, units.size()))).reaches(least)) {
            alone++;
        }
        List<List<Label>> groups = new ArrayList<>(units.subList(0, alone));
        groups.add(joined(units.subList(alone, units.size())));
        return groups;
    }

    /** A negative cost keeps as many lines as their least size allows. */
    private List<List<Label>> byBadRate(List<List<Label>> units, double least, double costOfBin) {
        if (units.isEmpty()) {
            return List.of();
        }
        List<Tally> tallies = units.stream().map(CoarseCategory::tally).toList();
        double step = units.size() <= MAX_CELLS ? 0 : ProfileSample.casesBesideTheCommonest(tallies) / MAX_CELLS;
        List<Integer> order = IntStream.range(0, units.size())
                .boxed()
                .sorted(Comparator.comparingDouble(unit -> tallies.get(unit).badRate()))
                .toList();
        List<List<Label>> cells = new ArrayList<>();
        double cases = step;
        for (int unit : order) {
            if (cases >= step || tallies.get(unit).reaches(step)) {
                cells.add(new ArrayList<>());
                cases = 0;
            }
            cells.get(cells.size() - 1).addAll(units.get(unit));
            cases += tallies.get(unit).cases();
        }
        List<Integer> bounds = new ArrayList<>(List.of(0, cells.size()));
        bounds.addAll(
                1,
                new CellMerger(cells.stream().map(CoarseCategory::tally).toList(), sample, least)
                        .best(0, costOfBin)
                        .starts());
        return IntStream.range(1, bounds.size())
                .mapToObj(bin -> joined(cells.subList(bounds.get(bin - 1), bounds.get(bin))))
                .toList();
    }

    private static List<Label> joined(List<List<Label>> units) {
        return units.stream().flatMap(List::stream).toList();
    }

    private static Tally tally(List<Label> labels) {
        return Tally.sum(labels.stream().map(Label::tally).toList());
    }

    private static LabelSet line(List<Label> labels) {
        List<String> named = labels.stream()
                .filter(label -> !label.tally().isFew())
                .sorted(COMMONEST_FIRST)
                .map(Label::text)
                .toList();
        return new LabelSet(named, labels.size() - named.size(), tally(labels));
    }

    /** The number of labels, rare ones included. */
    public int distinct() {
        return distinct;
    }

    /** The lines, with the bad rates of those that were grouped from many labels drawn towards their mean. */
    public List<CoarseLine> expectedLines() {
        if (trustedShare == 1) {
            return lines();
        }
        List<CoarseLine> expected = new ArrayList<>(lines);
        List<CoarseLine> grouped = expected.subList(ownGroups, lines.size() - 1);
        double mean =
                Tally.sum(grouped.stream().map(CoarseLine::tally).toList()).badRate();
        grouped.replaceAll(line -> new LabelSet(
                List.of(),
                0,
                line.tally().atRate(mean + trustedShare * (line.tally().badRate() - mean))));
        return expected;
    }

    /** The modeller's groups in their order, then the others from the safest, then the gaps. */
    public List<CoarseLine> lines() {
        return List.copyOf(lines);
    }
}
