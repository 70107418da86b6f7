package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.date.WrittenDate;
import dev.compileml4j.data.date.WrittenDate.Reading;
import dev.compileml4j.model.provenance.DateSpan;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.sample.Sampling;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of the latest dates, which hold as nearly a fifth of the cases as whole dates allow.
 *
 * @param from the first of those dates, such as 2024-01-31. A count, or a date that is in doubt, is as the table spells it
 */
public record LatestPeriod(String column, String from, BitSet rows) {
    private static final double SHARE = 0.2;

    /** Refuses dates that no one reading fits, or that two readings put in different periods. */
    static LatestPeriod of(String table, String column, List<WrittenDate> dateOfRow, Sampling sampling) {
        Function<String, CompileRefusal> refusal = fault -> new CompileRefusal(CompileCode.UNCLEAR_DATES
                .of(Sentence.of("column " + Records.quote(column) + ", which ")
                        .then(Setting.DATE_COLUMN)
                        .then(" names, " + fault))
                .inFile(table)
                .inColumn(column));
        List<WrittenDate> dates = dateOfRow.stream().distinct().toList();
        List<Reading> readings = readings(dates);
        if (readings.isEmpty()) {
            throw refusal.apply(mixture(dates) + ". Write them all alike, such as 2024-01-31");
        }
        List<LatestPeriod> periods = readings.stream()
                .map(reading -> under(reading, column, dateOfRow, sampling))
                .toList();
        LatestPeriod period = periods.get(0);
        for (int other = 1; other < periods.size(); other++) {
            if (!periods.get(other).rows.equals(period.rows)) {
                throw refusal.apply("has dates such as " + Records.quote(period.from) + " that can be read "
                        + readings.get(0).words() + " or " + readings.get(other).words()
                        + ", and the latest period depends on which. Write them as 2024-01-31");
            }
        }
        if (period.rows.cardinality() == dateOfRow.size()) {
            throw refusal.apply("has only the date " + Records.quote(period.from) + ", so no period is the latest");
        }
        // The artifact records this date, and how the file was saved must not change its hash.
        List<Double> starts = readings.stream()
                .map(reading -> period.rows.stream()
                        .mapToDouble(row -> dateOfRow.get(row).place(reading))
                        .min()
                        .orElseThrow())
                .distinct()
                .toList();
        return starts.size() > 1 || readings.contains(Reading.COUNT)
                ? period
                : new LatestPeriod(column, spelt(starts.get(0), readings.get(0)), period.rows);
    }

    /** The first and the last of these dates. Empty if the readings that fit them disagree on which those are. */
    static Optional<DateSpan> spanOf(List<WrittenDate> dates) {
        List<DateSpan> spans = readings(dates).stream()
                .map(reading -> {
                    DoubleSummaryStatistics places = dates.stream()
                            .mapToDouble(date -> date.place(reading))
                            .summaryStatistics();
                    return new DateSpan(spelt(places.getMin(), reading), spelt(places.getMax(), reading));
                })
                .distinct()
                .toList();
        return spans.size() == 1 ? Optional.of(spans.get(0)) : Optional.empty();
    }

    /** Never as the table spells it, which would put the spelling into the hash. */
    private static String spelt(double place, Reading reading) {
        return reading == Reading.COUNT
                ? ShortestDouble.plain(place)
                : LocalDate.ofEpochDay((long) place).toString();
    }

    /** The values of the latest rows, or else of the earlier ones, with 0 for the rest. */
    public double[] only(boolean latest, double[] byRow) {
        return IntStream.range(0, byRow.length)
                .mapToDouble(row -> rows.get(row) == latest ? byRow[row] : 0)
                .toArray();
    }

    private static List<Reading> readings(List<WrittenDate> dates) {
        List<Reading> fitting = Stream.of(Reading.values())
                .filter(reading -> dates.stream().allMatch(date -> date.fits(reading)))
                .toList();
        List<Reading> likely = fitting.stream()
                .filter(reading -> reading == Reading.COUNT || years(dates, reading) < WrittenDate.MANY_YEARS)
                .toList();
        return likely.isEmpty() ? fitting : likely;
    }

    private static long years(List<WrittenDate> dates, Reading reading) {
        return dates.stream()
                .map(date -> LocalDate.ofEpochDay((long) date.place(reading)).getYear())
                .distinct()
                .count();
    }

    /** Names a date that the commonest reading does not fit, and one that it does. */
    private static String mixture(List<WrittenDate> dates) {
        Reading usual = Collections.max(
                List.of(Reading.values()),
                Comparator.comparingLong(reading ->
                        dates.stream().filter(date -> date.fits(reading)).count()));
        WrittenDate odd =
                dates.stream().filter(date -> !date.fits(usual)).findFirst().orElseThrow();
        WrittenDate plain = dates.stream()
                .filter(date -> date.fits(usual))
                .min(Comparator.comparingInt(date -> date.places().size()))
                .orElseThrow();
        return "writes its dates in more than one way, as in " + Records.quote(plain.text()) + " and "
                + Records.quote(odd.text());
    }

    private static LatestPeriod under(Reading reading, String column, List<WrittenDate> dateOfRow, Sampling sampling) {
        double[] places =
                dateOfRow.stream().mapToDouble(date -> date.place(reading)).toArray();
        DistinctValues distinct = new DistinctValues(Arrays.stream(places));
        double[] cases = new double[distinct.size()];
        for (int row = 0; row < places.length; row++) {
            cases[distinct.indexOf(places[row])] += sampling.cases()[row];
        }
        int first = cases.length - 1;
        double wanted = SHARE * sampling.allCases() - cases[first];
        while (first > 1 && wanted > cases[first - 1] / 2) {
            wanted -= cases[--first];
        }
        double start = distinct.value(first);
        BitSet rows = new BitSet();
        IntStream.range(0, places.length).filter(row -> places[row] >= start).forEach(rows::set);
        int example =
                rows.stream().filter(row -> places[row] == start).findFirst().orElseThrow();
        return new LatestPeriod(column, dateOfRow.get(example).text(), rows);
    }
}
