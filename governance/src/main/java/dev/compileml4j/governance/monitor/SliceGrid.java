package dev.compileml4j.governance.monitor;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.date.WrittenDate.Reading;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.stats.binning.StabilityBins;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Adds up the current rows by period and segment, in any order. While dates can be read in two ways, it does so for both. */
final class SliceGrid {
    static final int MOST_PERIODS = 400;
    static final int MOST_CELLS = 2000;
    static final String NO_PERIOD = "(no period)";

    /** Of all cells together. Only very many features or labels reach it before the cells do. */
    private static final long MOST_BINS = 4_000_000;

    private final Header header;
    private final SliceSums.Layout layout;
    private final OptionalInt periodColumn;
    private final Optional<PeriodReader> periods;
    private final Segments segments;
    private final long mostCells;
    private final Map<Reading, Cells> byReading = new EnumMap<>(Reading.class);
    private final Cells undated = new Cells();

    /** By period, in the order met, and then by segment. */
    private final class Cells {
        final Map<String, Map<String, SliceSums>> sums = new LinkedHashMap<>();
        int count;

        void add(String period, String segment, MonitoredRow row) {
            sums.computeIfAbsent(period, unused -> new HashMap<>())
                    .computeIfAbsent(segment, unused -> newCell())
                    .add(row);
        }

        private SliceSums newCell() {
            if (sums.size() > MOST_PERIODS) {
                Sentence fault = Sentence.of("has more than " + MOST_PERIODS
                                + " periods. Write them as dates, such as 2024-01-31, and gather those with a longer ")
                        .then(Setting.PERIOD);
                throw new TableException(periods.orElseThrow().problem(MonitorCode.TOO_MANY_PERIODS, fault));
            } else if (++count > mostCells) {
                String fault = String.format(
                        Locale.ROOT,
                        "periods and segments make more than %,d combinations, the limit for this artifact."
                                + " Monitor fewer segments, or longer periods",
                        mostCells);
                throw new TableException(
                        Problem.of(MonitorCode.TOO_MANY_SLICES, fault).inFile(header.table()));
            }
            return new SliceSums(layout);
        }
    }

    /**
     * The rows of one period and one segment. Either is empty text if there is no such column.
     *
     * @param segmentKey as {@link Segments#keyOf} gives it
     */
    record Cell(String period, String segmentKey, String segment, SliceSums sums) {}

    SliceGrid(Header header, SliceSums.Layout layout, MonitorSettings settings) {
        this.header = header;
        this.layout = layout;
        periodColumn = settings.periodColumn().stream()
                .mapToInt(name -> header.require(name, Setting.PERIOD_COLUMN))
                .findFirst();
        periods = periodColumn.stream()
                .mapToObj(column -> new PeriodReader(header, column, settings.period()))
                .findFirst();
        segments = new Segments(header, settings.segmentColumn());
        long bins = layout.bins().stream().mapToLong(StabilityBins::size).sum();
        mostCells = Math.max(1, Math.min(MOST_CELLS, MOST_BINS / Math.max(1, bins)));
    }

    void add(MonitoredRow row) {
        String segment = segments.keyOf(row);
        if (periods.isEmpty() || row.cells().isMissing(row.row(), periodColumn.getAsInt())) {
            undated.add(periods.isEmpty() ? "" : NO_PERIOD, segment, row);
            return;
        }
        Map<Reading, String> period = periods.get().periodsOf(row.cells().text(row.row(), periodColumn.getAsInt()));
        byReading.keySet().retainAll(periods.get().possible());
        for (Reading reading : periods.get().possible()) {
            byReading
                    .computeIfAbsent(reading, unused -> new Cells())
                    .add(Objects.requireNonNull(period.get(reading)), segment, row);
        }
    }

    /**
     * In time order, and then in that of the segments' names. Segments that must go unnamed are one.
     *
     * @param published whether the result is for many readers, so that no rare label is named unless the artifact stores it
     */
    List<Cell> finish(boolean published, Consumer<Problem> warnings) {
        Map<String, Map<String, SliceSums>> all = new LinkedHashMap<>();
        if (!byReading.isEmpty()) {
            Cells dated =
                    Objects.requireNonNull(byReading.get(periods.orElseThrow().settled()));
            periods.get()
                    .inOrder(List.copyOf(dated.sums.keySet()), warnings)
                    .forEach(period -> all.put(period, dated.sums.get(period)));
        }
        all.putAll(undated.sums);
        if (undated.sums.containsKey(NO_PERIOD)) {
            long rows = undated.sums.get(NO_PERIOD).values().stream()
                    .mapToLong(SliceSums::rows)
                    .sum();
            warnings.accept(periods.orElseThrow()
                    .problem(
                            MonitorCode.ROWS_WITHOUT_PERIOD,
                            Sentence.of(
                                    "is empty in " + rows + " of the rows, which are listed last, as " + NO_PERIOD)));
        }
        Map<String, Long> rowsBySegment = new HashMap<>();
        all.values().forEach(cells -> cells.forEach((key, sums) -> rowsBySegment.merge(key, sums.rows(), Long::sum)));
        Set<String> unnamed = new HashSet<>();
        rowsBySegment.forEach((key, rows) -> {
            if (rows < Column.FEWEST_ROWS_OF_A_LABEL && segments.isWithheld(key, layout.content(), published)) {
                unnamed.add(key);
            }
        });
        List<Cell> cells = new ArrayList<>();
        all.forEach((period, bySegment) -> cells.addAll(cells(period, bySegment, unnamed)));
        return cells;
    }

    private List<Cell> cells(String period, Map<String, SliceSums> bySegment, Set<String> unnamed) {
        Map<String, SliceSums> shown = new TreeMap<>();
        new TreeMap<>(bySegment)
                .forEach((key, sums) ->
                        shown.merge(unnamed.contains(key) ? FeatureWords.OTHER : key, sums, (pool, more) -> {
                            pool.merge(more);
                            return pool;
                        }));
        return shown.entrySet().stream()
                .map(each -> new Cell(period, each.getKey(), segments.labelOf(each.getKey()), each.getValue()))
                .toList();
    }
}
