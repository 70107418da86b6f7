package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.text.RowEvidence.Place;
import dev.compileml4j.data.text.RowEvidence.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * Finds what stands below the records: totals, notes and row counts. Only rows that no record follows are left out.
 * Totals among the records, and a last row that could be either, are bad rows.
 */
final class Footer {
    private static final Problem TOTALS_AMONG_RECORDS = Problem.of(
            TableCode.NOT_A_RECORD,
            "the row looks like totals, but records follow it. Delete it, or save the table without subtotals");
    private static final Problem IN_DOUBT = Problem.of(
            TableCode.NOT_A_RECORD,
            "the row may be a record, or totals or a note: it is unlike the records above it. If it is no record,"
                    + " delete it; if it is one, make it the first");

    private final TextLayout layout;
    private final LongPredicate isTotalsLine;
    private final RecordProfile profile;
    private final BitSet columnsWithTotalAsValue = new BitSet();
    private final SkippedLines leftOut = new SkippedLines();
    private final List<Problem> countsThatDiffer = new ArrayList<>();
    private boolean begun;
    private boolean gapAbove;
    private boolean recordsHaveGaps;
    private boolean hasSubtotals;
    private long possibleTotalsLine;

    Footer(TextLayout layout, LongPredicate isTotalsLine) {
        this.isTotalsLine = isTotalsLine;
        this.layout = layout;
        this.profile = new RecordProfile(layout.columns());
    }

    /** Whether the records have ended. */
    boolean hasBegun() {
        return begun;
    }

    /** Notes that an empty row was skipped. */
    void passGap() {
        gapAbove = true;
    }

    /** Whether the current row, which is not empty, belongs to the footer. Every row after such a one does. */
    boolean includes(RowLookahead ahead) {
        TextCells rows = ahead.rows();
        int row = ahead.row();
        return begun
                || (ahead.nearEnd()
                        && verdict(rows, row, nextPlace()) != Verdict.RECORD
                        && IntStream.range(row + 1, rows.rows())
                                .filter(below -> !rows.isBlank(below))
                                .allMatch(below -> verdict(rows, below, Place.IN_FOOTER) != Verdict.RECORD));
    }

    /** Leaves out a row of the footer, or returns why it cannot. */
    Optional<Problem> leaveOut(TextCells rows, int row) {
        Verdict verdict = verdict(rows, row, nextPlace());
        begun = true;
        if (verdict == Verdict.DOUBTFUL) {
            return Optional.of(IN_DOUBT);
        }
        leftOut.add(rows, row);
        FooterWords.rowCount(rows.texts(row), layout.columns()).ifPresent(count -> compare(count, rows.line(row)));
        return Optional.empty();
    }

    private void compare(long count, long line) {
        if (count != profile.records()) {
            String differs = "this line counts " + count + " rows, but the table has " + profile.records()
                    + ". Check that the file is whole";
            countsThatDiffer.add(
                    Problem.of(TableCode.ROW_COUNT_DIFFERS, differs).atLine(line));
        }
    }

    /** Takes a row above the footer as a record, or returns why it is none. */
    Optional<Problem> takeRecord(RowLookahead ahead, boolean whole) {
        TextCells rows = ahead.rows();
        int row = ahead.row();
        passRecord();
        if (ahead.nearEnd() || ahead.mayHaveLabel()) {
            RowEvidence evidence = weigh(rows, row, Place.AMONG_RECORDS);
            Verdict verdict = evidence.verdict();
            boolean novel = evidence.saysTotal() && !columnsWithTotalAsValue.get(evidence.labelColumn());
            if (verdict == Verdict.TOTAL) {
                hasSubtotals = true;
                return Optional.of(TOTALS_AMONG_RECORDS);
            }
            if (novel && (verdict == Verdict.DOUBTFUL || (hasSubtotals && evidence.saysOnlyTotal()))) {
                return Optional.of(IN_DOUBT);
            }
            if (novel) {
                columnsWithTotalAsValue.set(evidence.labelColumn());
                possibleTotalsLine = rows.line(row);
            }
        }
        profile.add(rows, row, whole);
        return Optional.empty();
    }

    /** Takes whole rows that need no weighing, up to but excluding {@code endRow}, as records. */
    void takeRecords(TextCells rows, int firstRow, int endRow) {
        passRecord();
        for (int row = firstRow; row < endRow; row++) {
            profile.add(rows, row, true);
        }
    }

    private void passRecord() {
        recordsHaveGaps |= gapAbove && profile.records() > 0;
        gapAbove = false;
        possibleTotalsLine = 0;
    }

    private Place nextPlace() {
        if (begun) {
            return Place.IN_FOOTER;
        }
        return gapAbove && !recordsHaveGaps && profile.records() > 1 ? Place.AFTER_A_GAP : Place.AFTER_RECORDS;
    }

    private Verdict verdict(TextCells rows, int row, Place place) {
        return isTotalsLine.test(rows.line(row))
                ? Verdict.TOTAL
                : weigh(rows, row, place).verdict();
    }

    private RowEvidence weigh(TextCells rows, int row, Place place) {
        return new RowEvidence(rows, row, place, profile, layout.cellsPerRow());
    }

    List<Problem> notes() {
        List<Problem> notes = new ArrayList<>();
        leftOut.note(TableCode.FOOTER_SKIPPED, "below the records").ifPresent(notes::add);
        notes.addAll(countsThatDiffer);
        if (possibleTotalsLine > 0) {
            String kept = "the last record has a word for totals, but is like the others and was read as one of"
                    + " them. If it is none, delete it";
            notes.add(Problem.of(TableCode.POSSIBLE_TOTALS, kept).atLine(possibleTotalsLine));
        }
        return notes;
    }
}
