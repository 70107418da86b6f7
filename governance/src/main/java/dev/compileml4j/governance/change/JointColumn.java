package dev.compileml4j.governance.change;

import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One column of a record, cut by the cuts, special codes and labels of both artifacts at once. */
final class JointColumn {
    private static final int MOST_DECIMALS_TRIED = 6;

    /**
     * The values that fall on one line of each card.
     *
     * @param example one of them as a record would hold it, which is empty text for a gap
     */
    record Cell(int oldLine, int newLine, Bin bin, String example) {
        boolean isDecided() {
            return oldLine != LineFinder.REFUSED && newLine != LineFinder.REFUSED;
        }
    }

    final Optional<Characteristic> oldTable;
    final Optional<Characteristic> newTable;
    private final List<Characteristic> tables;
    private final Optional<LineFinder> oldLines;
    private final Optional<LineFinder> newLines;
    private final Map<List<Object>, List<Cell>> cells = new LinkedHashMap<>();

    /** At least one of the artifacts reads the column. */
    JointColumn(
            Features oldFeatures,
            Optional<Characteristic> oldTable,
            Features newFeatures,
            Optional<Characteristic> newTable) {
        this.oldTable = oldTable;
        this.newTable = newTable;
        tables = Stream.concat(newTable.stream(), oldTable.stream()).toList();
        oldLines = oldTable.map(table -> new LineFinder(oldFeatures, table));
        newLines = newTable.map(table -> new LineFinder(newFeatures, table));
        Set<Double> listed = new LinkedHashSet<>();
        bins().flatMap(bin -> bin.numbers().stream()).forEach(number -> listed.add(number + 0.0));
        boolean quantity = tables.stream().anyMatch(table -> table.input() instanceof Input.Numeric);
        if (quantity) {
            addRanges(listed);
        }
        Bin.MatchRule numbers = quantity ? Bin.MatchRule.NUMBER : Bin.MatchRule.NUMERIC_CATEGORY;
        listed.forEach(number ->
                add(new Bin(numbers, Optional.empty(), List.of(), List.of(number), false, false), numeral(number)));
        bins().flatMap(bin -> bin.labels().stream())
                .forEach(label -> add(ofLabels(List.of(label), false, false), label));
        if (tables.stream().anyMatch(table -> table.input() instanceof Input.TextCategory)) {
            add(ofLabels(List.of(), false, true), unseenLabel());
        } else if (!quantity) {
            numberIn(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, listed)
                    .ifPresent(number -> add(ofLabels(List.of(), false, true), numeral(number)));
        }
        add(new Cell(
                line(oldLines, LineFinder::ofGap),
                line(newLines, LineFinder::ofGap),
                ofLabels(List.of(), true, false),
                ""));
    }

    String name() {
        return tables.get(0).column();
    }

    /** Ranges, listed numbers, labels, "other" and the gap. Some may be refused by one artifact. */
    List<Cell> cells() {
        return cells.values().stream().map(JointColumn::joined).toList();
    }

    /**
     * The pairs of an old and a new line that a value might also fall on, because the artifacts read a cell by different
     * rules: "01" is the number 1 but not the label "1", and a dash may be 0 to one and a gap to the other.
     */
    List<int[]> linesInDoubt() {
        if (oldTable.isEmpty() || newTable.isEmpty()) {
            return List.of();
        }
        Input was = oldTable.get().input();
        Input now = newTable.get().input();
        List<int[]> pairs = new ArrayList<>();
        if (!labelRule(was).equals(labelRule(now))) {
            IntStream.range(0, oldTable.get().lines().size())
                    .forEach(oldLine -> IntStream.range(
                                    0, newTable.get().lines().size())
                            .forEach(newLine -> pairs.add(new int[] {oldLine, newLine})));
        } else if (was.form().dash() != now.form().dash()) {
            ofDash(was, oldLines.orElseThrow())
                    .forEach(oldLine -> ofDash(now, newLines.orElseThrow())
                            .forEach(newLine -> pairs.add(new int[] {oldLine, newLine})));
        }
        return pairs;
    }

    private static Optional<LabelRule> labelRule(Input input) {
        return input instanceof Input.TextCategory text ? Optional.of(text.rule()) : Optional.empty();
    }

    private static IntStream ofDash(Input input, LineFinder lines) {
        NumberForm.Dash dash = input.form().dash();
        return IntStream.of(
                        dash == NumberForm.Dash.MISSING ? LineFinder.REFUSED : lines.of("0"),
                        dash == NumberForm.Dash.ZERO ? LineFinder.REFUSED : lines.ofGap())
                .filter(line -> line >= 0);
    }

    private Stream<Bin> bins() {
        return tables.stream().flatMap(table -> table.lines().stream()).map(CardLine::bin);
    }

    /** A card's cuts have the rounding to float32 folded in, so they compare with a number as it is written. */
    private void addRanges(Set<Double> listed) {
        List<Bin.Range> ranges = bins().flatMap(bin -> bin.range().stream()).toList();
        double above = Double.NEGATIVE_INFINITY;
        for (double upTo :
                ranges.stream().mapToDouble(Bin.Range::upTo).distinct().sorted().toArray()) {
            Bin.Range range = new Bin.Range(above, upTo, ranges.get(0).unit());
            Bin bin = new Bin(Bin.MatchRule.NUMBER, Optional.of(range), List.of(), List.of(), false, false);
            numberIn(above, upTo, listed).ifPresent(number -> add(bin, numeral(number)));
            above = upTo;
        }
    }

    /** A number that reads well if there is one. Empty if every number of the range is listed. */
    private static OptionalDouble numberIn(double above, double upTo, Set<Double> listed) {
        DoubleStream rounded = IntStream.rangeClosed(0, MOST_DECIMALS_TRIED)
                .mapToDouble(decimals -> StrictMath.pow(10, decimals))
                .flatMap(power ->
                        DoubleStream.of(Math.floor(upTo * power) / power, (Math.floor(above * power) + 1) / power));
        DoubleStream readable = DoubleStream.concat(
                        rounded, IntStream.rangeClosed(0, listed.size()).asDoubleStream())
                .filter(Double::isFinite);
        DoubleStream any = DoubleStream.iterate(upTo, Math::nextDown).limit(listed.size() + 1L);
        return DoubleStream.concat(readable, any)
                .map(number -> number + 0.0)
                .filter(number -> number > above && number <= upTo && !listed.contains(number))
                .findFirst();
    }

    private static String numeral(double number) {
        return Double.isFinite(number) ? ShortestDouble.brief(number) : number > 0 ? "inf" : "-inf";
    }

    private String unseenLabel() {
        Set<String> keys = bins().flatMap(bin -> bin.labels().stream())
                .map(LabelRule.STANDARD::key)
                .collect(Collectors.toSet());
        return Stream.iterate("(unseen)", label -> label + "*")
                .filter(label -> !keys.contains(label))
                .findFirst()
                .orElseThrow();
    }

    private static Bin ofLabels(List<String> labels, boolean missing, boolean otherwise) {
        return new Bin(Bin.MatchRule.TEXT_CATEGORY, Optional.empty(), labels, List.of(), missing, otherwise);
    }

    private static int line(Optional<LineFinder> lines, ToIntFunction<LineFinder> find) {
        return lines.map(find::applyAsInt).orElse(LineFinder.UNREAD);
    }

    private void add(Bin bin, String example) {
        add(new Cell(
                line(oldLines, lines -> lines.of(example)), line(newLines, lines -> lines.of(example)), bin, example));
    }

    private void add(Cell cell) {
        if (cell.oldLine() < 0 && cell.newLine() < 0) {
            return;
        }
        Bin bin = cell.bin();
        Object sort = bin.kind() == Bin.Kind.LABELS ? bin.type() : bin;
        cells.computeIfAbsent(List.of(cell.oldLine(), cell.newLine(), sort), key -> new ArrayList<>())
                .add(cell);
    }

    private static Cell joined(List<Cell> alike) {
        Cell first = alike.get(0);
        Bin bin = new Bin(
                first.bin().type(),
                first.bin().range(),
                alike.stream()
                        .flatMap(cell -> cell.bin().labels().stream())
                        .distinct()
                        .toList(),
                alike.stream().flatMap(cell -> cell.bin().numbers().stream()).toList(),
                first.bin().missing(),
                first.bin().otherwise());
        return new Cell(first.oldLine(), first.newLine(), bin, first.example());
    }
}
