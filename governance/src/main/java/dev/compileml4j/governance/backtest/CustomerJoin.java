package dev.compileml4j.governance.backtest;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.grades.MigrationMatrix;
import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.read.RowOutcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows each customer from one table to a later one. It holds the identifiers, and little else. */
public final class CustomerJoin {
    /** A spreadsheet drops a number's leading zeros, and pandas adds a decimal. */
    private static final Pattern NUMERAL = Pattern.compile("0*([0-9]+)(\\.0+)?");

    /** Two tables that share a smaller part of the shorter one are taken to have different identifiers. */
    private static final double LEAST_SHARED = 0.01;

    private static final Cohort FOLLOWED = new Cohort(new Start(-1, false, 0));

    private record Start(int grade, boolean defaulted, double weight) {}

    /** The customers who start alike. */
    private static final class Cohort {
        final Start start;

        /** Those who are in no cell of the matrix. */
        long unmoved;

        Cohort(Start start) {
            this.start = start;
        }
    }

    private final EvidenceScan start;
    private final EvidenceScan end;
    private final int startColumn;
    private final int endColumn;
    private final Map<String, Cohort> customers = new HashMap<>();

    private final Map<Start, Cohort> cohorts = new LinkedHashMap<>();
    private final WeightSum[][] moves;
    private long atStart;
    private long shared;
    private long newcomers;

    public CustomerJoin(EvidenceScan start, EvidenceScan end, String idColumn) {
        this.start = start;
        this.end = end;
        startColumn = column(start, idColumn);
        endColumn = column(end, idColumn);
        int grades = start.content().bands().labels().size();
        moves = new WeightSum[grades][grades];
        Stream.of(moves).forEach(row -> Arrays.fill(row, WeightSum.NONE));
    }

    private static int column(EvidenceScan scan, String name) {
        int column = scan.table().header().require(name, Setting.ID_COLUMN);
        scan.table().checkRows((records, row) -> {
            if (records.text(row, column).isBlank()) {
                throw records.badCell(
                        row,
                        column,
                        EvidenceCode.BAD_IDENTIFIER,
                        Sentence.of("is no identifier. Every customer needs one"));
            }
        });
        return column;
    }

    public void addAtStart(ScoredBlock block) {
        for (int row = 0; row < block.size(); row++) {
            Start own = new Start(
                    block.batch().bandIndex(row),
                    start.outcome(block, row) == RowOutcome.BAD,
                    start.weight(block, row));
            Cohort cohort = cohorts.computeIfAbsent(own, Cohort::new);
            if (customers.put(key(block, row, startColumn), cohort) != null) {
                throw repeated(block, row, startColumn);
            }
            cohort.unmoved++;
            atStart++;
        }
    }

    /** After the whole of the first table. A customer keeps the weight of the start. */
    public void addAtEnd(ScoredBlock block) {
        for (int row = 0; row < block.size(); row++) {
            Cohort cohort = customers.put(key(block, row, endColumn), FOLLOWED);
            if (FOLLOWED.equals(cohort)) {
                throw repeated(block, row, endColumn);
            }
            if (cohort == null) {
                newcomers++;
                continue;
            }
            shared++;
            Start was = cohort.start;
            if (!was.defaulted()) {
                int grade = block.batch().bandIndex(row);
                moves[was.grade()][grade] = moves[was.grade()][grade].plus(was.weight());
                cohort.unmoved--;
            }
        }
    }

    private static String key(ScoredBlock block, int row, int column) {
        String text = block.records().text(block.recordRow(row), column).strip();
        Matcher numeral = NUMERAL.matcher(text);
        return numeral.matches() ? numeral.group(1) : text;
    }

    private static TableException repeated(ScoredBlock block, int row, int column) {
        return new TableException(block.records()
                .badCell(
                        block.recordRow(row),
                        column,
                        EvidenceCode.BAD_IDENTIFIER,
                        Sentence.of(
                                "is in an earlier row too. A table needs one row for each customer; a spreadsheet may have rounded long identifiers"))
                .problem());
    }

    public Migration finish() {
        if (shared == 0 || shared < LEAST_SHARED * Math.min(atStart, shared + newcomers)) {
            Header header = end.table().header();
            throw new TableException(header.problem(
                    EvidenceCode.BAD_IDENTIFIER,
                    header.name(endColumn),
                    Sentence.of(String.format(
                                    Locale.ROOT,
                                    "only %,d of its %,d identifiers are in %s. Check ",
                                    shared,
                                    shared + newcomers,
                                    start.table().header().table()))
                            .then(Setting.ID_COLUMN)
                            .then(", and that both tables spell them alike")));
        }
        List<WeightSum> defaulted = unmoved(true);
        List<WeightSum> left = unmoved(false);
        List<WeightSum> starters = IntStream.range(0, moves.length)
                .mapToObj(grade ->
                        Stream.of(moves[grade]).reduce(defaulted.get(grade).plus(left.get(grade)), WeightSum::plus))
                .toList();
        return new Migration(
                new MigrationMatrix(Stream.of(moves).map(List::of).toList(), starters), defaulted, left, newcomers);
    }

    private List<WeightSum> unmoved(boolean defaulted) {
        List<WeightSum> byGrade = new ArrayList<>(Collections.nCopies(moves.length, WeightSum.NONE));
        for (Cohort cohort : cohorts.values()) {
            Start alike = cohort.start;
            long rows = cohort.unmoved;
            if (alike.defaulted() == defaulted && alike.weight() > 0) {
                double weight = alike.weight();
                byGrade.set(
                        alike.grade(),
                        byGrade.get(alike.grade()).plus(new WeightSum(rows, rows * weight, rows * weight * weight)));
            }
        }
        return byGrade;
    }
}
