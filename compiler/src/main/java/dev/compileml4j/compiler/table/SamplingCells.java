package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.date.WrittenDate;
import dev.compileml4j.stats.sample.Copies;
import dev.compileml4j.stats.sample.EqualRows;
import dev.compileml4j.stats.sample.SampledRows;
import dev.compileml4j.stats.sample.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Gathers each row's customer, date and count, and with them works out what evidence the table's rows are. */
final class SamplingCells {
    /** So that the counts of the largest table add up within 64 bits. */
    private static final double GREATEST_COUNT = 1e11;

    /** Fewer copies than this share of the rows are handled without a warning. */
    private static final double NOTABLE_SHARE = 0.01;

    /** What one row says of itself. */
    record Cells(Optional<String> entity, Optional<WrittenDate> date, double count) {}

    private final Header header;
    private final TablePlan plan;
    private final Map<String, Integer> entityNumbers = new HashMap<>();
    private final Map<String, WrittenDate> dateOfText = new HashMap<>();
    private final IntStream.Builder entities = IntStream.builder();
    private final List<WrittenDate> dates = new ArrayList<>();
    private final DoubleStream.Builder counts = DoubleStream.builder();
    private long countedZero;

    SamplingCells(Header header, TablePlan plan) {
        this.header = header;
        this.plan = plan;
    }

    /**
     * Empty for a row whose count is 0, which is left out.
     *
     * @throws BadRowException if a cell is empty, or is no date or no count
     */
    Optional<Cells> read(Records block, int row) {
        TablePlan.SamplingColumns columns = plan.sampling();
        double count =
                columns.count().isPresent() ? count(block, row, columns.count().getAsInt()) : 1;
        if (count == 0) {
            countedZero++;
            return Optional.empty();
        }
        return Optional.of(new Cells(
                columns.entity().isPresent()
                        ? Optional.of(entity(block, row, columns.entity().getAsInt()))
                        : Optional.empty(),
                columns.date().isPresent()
                        ? Optional.of(date(block, row, columns.date().getAsInt()))
                        : Optional.empty(),
                count));
    }

    void add(Cells cells) {
        cells.entity()
                .ifPresent(name -> entities.add(entityNumbers.computeIfAbsent(name, unused -> entityNumbers.size())));
        cells.date().ifPresent(dates::add);
        counts.add(cells.count());
    }

    Optional<Problem> note() {
        return countedZero == 0
                ? Optional.empty()
                : Optional.of(
                        CompileCode.ZERO_COUNTS.of("Rows left out because their count is 0: " + countedZero + "."));
    }

    private static double count(Records block, int row, int column) {
        double count = block.number(row, column);
        if (!(count >= 0 && count <= GREATEST_COUNT && count == Math.rint(count))) {
            Sentence predicate = Sentence.of("is not a count. ")
                    .then(Setting.COUNT_COLUMN)
                    .then(" needs a whole number from 0 to 100 billion in every row. Sampling weights go in ")
                    .then(Setting.WEIGHT_COLUMN);
            throw block.badCell(row, column, CompileCode.NOT_A_COUNT, predicate);
        }
        return count;
    }

    private static String entity(Records block, int row, int column) {
        if (block.isMissing(row, column)) {
            Sentence predicate = Sentence.of("names no customer. ")
                    .then(Setting.ENTITY_COLUMN)
                    .then(" needs one in every row; give a row that stands alone a name of its own");
            throw block.badCell(row, column, CompileCode.NO_ENTITY, predicate);
        }
        return block.text(row, column);
    }

    private WrittenDate date(Records block, int row, int column) {
        WrittenDate date =
                dateOfText.computeIfAbsent(WrittenDate.withoutTime(block.text(row, column)), WrittenDate::of);
        if (block.isMissing(row, column) || date.places().isEmpty()) {
            Sentence predicate = Sentence.of("is not a date. ")
                    .then(Setting.DATE_COLUMN)
                    .then(" needs one in every row, such as 2024-01-31");
            throw block.badCell(row, column, CompileCode.NOT_A_DATE, predicate);
        }
        return date;
    }

    /**
     * The table with its copies, customers, counts and latest period.
     *
     * @param read with one independent row for each that was added here, but for the dropped ones
     */
    TrainingTable applyTo(TrainingTable read, BitSet dropped, Consumer<Problem> warnings) {
        double[] countOfAdded = counts.build().toArray();
        int[] kept = IntStream.range(0, countOfAdded.length)
                .filter(row -> !dropped.get(row))
                .toArray();
        double[] countOfRow =
                Arrays.stream(kept).mapToDouble(row -> countOfAdded[row]).toArray();
        int[] entityOfAdded = entities.build().toArray();
        Optional<int[]> entityOfRow = plan.sampling().entity().stream()
                .mapToObj(column ->
                        Arrays.stream(kept).map(row -> entityOfAdded[row]).toArray())
                .findFirst();
        Optional<Copies> copies = read.flags().map(flags -> {
            EqualRows equal = new EqualRows(read.columns(), read.rows());
            if (plan.sampling().count().isEmpty()) {
                Optional<String> weight =
                        plan.weight().stream().mapToObj(header::name).findFirst();
                UnstatedCounts.warning(read, flags, equal, weight).ifPresent(warnings);
            }
            return new Copies(equal, flags, countOfRow);
        });
        SampledRows rows = SampledRows.of(countOfRow, copies, entityOfRow);
        Sampling sampling = rows.sampling();
        warnOfCopies(sampling, warnings);
        double[] weightOfCase = rows.pick(read.weights());
        Optional<LatestPeriod> latest = plan.sampling().date().stream()
                .mapToObj(column -> LatestPeriod.of(
                        read.source(),
                        header.name(column),
                        Arrays.stream(rows.sourceRow())
                                .mapToObj(row -> dates.get(kept[row]))
                                .toList(),
                        sampling))
                .findFirst();
        return new TrainingTable(
                read.source(),
                read.columns().stream().map(rows::pick).toList(),
                read.outcome()
                        .map(all -> new TrainingTable.Outcome(all.column(), all.badValue(), rows.pick(all.flags()))),
                IntStream.range(0, sampling.rows())
                        .mapToDouble(row -> weightOfCase[row] * sampling.counts()[row])
                        .toArray(),
                read.teacher().map(rows::pick),
                sampling,
                latest.filter(period ->
                        ClassBalance.allows(period, rows.pick(read.flags().orElseThrow()), sampling, warnings)),
                latest.flatMap(period -> LatestPeriod.spanOf(
                        Arrays.stream(kept).mapToObj(dates::get).distinct().toList())));
    }

    private static void warnOfCopies(Sampling sampling, Consumer<Problem> warnings) {
        if (sampling.copies() > 0 && sampling.copies() >= NOTABLE_SHARE * sampling.records()) {
            warnings.accept(CompileCode.COPIED_ROWS.of(String.format(
                    Locale.ROOT,
                    "%,d of the %,d rows are copies: they equal another in every input and in the outcome, more often"
                            + " than chance explains. They keep their weight in the bad rates, but stay in one fold with"
                            + " their original and are no further evidence.",
                    sampling.copies(),
                    sampling.records())));
        }
    }
}
