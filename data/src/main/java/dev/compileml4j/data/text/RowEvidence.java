package dev.compileml4j.data.text;

import dev.compileml4j.data.block.TextCells;
import dev.compileml4j.data.text.ColumnProfile.Match;
import dev.compileml4j.data.text.FooterWords.Label;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How one row compares with the records above it, and so whether it is their total, a note, or one more of them. */
final class RowEvidence {
    enum Verdict {
        RECORD,
        TOTAL,
        NOTE,
        /** It may be a record, and it may not. */
        DOUBTFUL
    }

    /** Where the row would stand. Lower down, less evidence is needed. */
    enum Place {
        AMONG_RECORDS,
        AFTER_RECORDS,
        /** After the records and the file's first empty row. */
        AFTER_A_GAP,
        /** Below another line of the footer. */
        IN_FOOTER
    }

    /** Fewer records say too little of which cells a record may lack. */
    private static final int ENOUGH_RECORDS = 10;

    private final TextCells rows;
    private final int row;
    private final Place place;
    private final RecordProfile profile;
    private final boolean ragged;
    private final Map<Match, Integer> matches = new EnumMap<>(Match.class);
    private Label label = Label.NONE;
    private int labelColumn;
    private int filled;
    private int leadColumn;
    private int figures;
    private int figureColumns;
    private int textsAmongFigures;

    /** Cells of text besides the label. */
    private int texts;

    /** Empty cells where the records seldom have one, and those of them that are in columns of text. */
    private int oddGaps;

    private int oddGapsInText;

    /** Cells with nothing in them, not even a mark such as NA, where every record has a value. */
    private int unseenGaps;

    RowEvidence(TextCells rows, int row, Place place, RecordProfile profile, int cellsPerRow) {
        this.rows = rows;
        this.row = row;
        this.place = place;
        this.profile = profile;
        ragged = rows.width(row) != cellsPerRow;
        List<ColumnProfile> columns = profile.columns();
        for (int column = 0; column < Math.max(columns.size(), rows.width(row)); column++) {
            ColumnProfile above = column(column);
            figureColumns += above.holdsFigures() ? 1 : 0;
            if (column < rows.width(row) && !rows.isGap(rows.cell(row, column))) {
                weigh(column, above);
            } else if (above.isSeldomEmpty()) {
                oddGaps++;
                unseenGaps += !ragged && above.isNeverEmpty() && rows.isEmpty(rows.cell(row, column)) ? 1 : 0;
                oddGapsInText += above.holdsFigures() ? 0 : 1;
            }
        }
    }

    private ColumnProfile column(int column) {
        return column < profile.columns().size() ? profile.columns().get(column) : new ColumnProfile();
    }

    private void weigh(int column, ColumnProfile above) {
        int cell = rows.cell(row, column);
        leadColumn = filled++ == 0 ? column : leadColumn;
        if (rows.isFigure(cell)) {
            figures++;
            if (above.holdsFigures()) {
                matches.merge(above.match(rows, cell, profile.isSampled()), 1, Integer::sum);
            }
            return;
        }
        textsAmongFigures += above.holdsFigures() ? 1 : 0;
        Label own = FooterWords.label(rows.text(cell));
        if (own == Label.NONE || (own == Label.STATISTIC && place == Place.AMONG_RECORDS)) {
            texts++;
        } else if (own.compareTo(label) > 0) {
            label = own;
            labelColumn = column;
        }
    }

    /** Whether a cell says "Total" or the like, whatever the verdict. */
    boolean saysTotal() {
        return label.compareTo(Label.TOTAL) >= 0;
    }

    int labelColumn() {
        return labelColumn;
    }

    /** Whether that cell is the row's only text. */
    boolean saysOnlyTotal() {
        return saysTotal() && texts == 0;
    }

    Verdict verdict() {
        if (count(Match.CLEAR_SUM) >= 2) {
            return Verdict.TOTAL;
        }
        if (place == Place.AMONG_RECORDS) {
            return label == Label.NONE ? Verdict.RECORD : withLabel();
        }
        if (isNote()) {
            return Verdict.NOTE;
        }
        Verdict verdict = label == Label.NONE ? withoutLabel() : withLabel();
        if (verdict == Verdict.RECORD && isNearlyEmpty()) {
            verdict = nearlyEmpty();
        }
        return verdict == Verdict.RECORD && mayBeNote() ? Verdict.DOUBTFUL : verdict;
    }

    private boolean isNearlyEmpty() {
        return profile.records() >= ENOUGH_RECORDS
                && filled > 0
                && filled * 3 <= profile.columns().size()
                && unseenGaps >= Math.max(3, filled);
    }

    /** Such a row may be a statistic under its column, or an applicant of whom little but the id is known. */
    private Verdict nearlyEmpty() {
        int lead = rows.cell(row, leadColumn);
        ColumnProfile above = column(leadColumn);
        boolean worded = !rows.isFigure(lead);
        boolean unlike = worded ? above.holdsFigures() || above.isTooWordy(rows.words(lead)) : !above.holdsFigures();
        boolean captioned = worded && figures > 0 && figures == filled - 1 && (unlike || label != Label.NONE);
        boolean setApart = place != Place.AFTER_RECORDS;
        if (captioned && (setApart || (unlike && label != Label.NONE))) {
            return Verdict.TOTAL;
        }
        boolean means = count(Match.NEUTRAL) == filled;
        boolean hasId = leadColumn == 0 && !unlike && !captioned && !(means && filled > 1);
        return hasId && (!setApart || filled == 1) ? Verdict.RECORD : Verdict.DOUBTFUL;
    }

    private int count(Match match) {
        return matches.getOrDefault(match, 0);
    }

    private int sums() {
        return count(Match.CLEAR_SUM) + count(Match.SUM);
    }

    private int notSums() {
        return count(Match.BEYOND) + count(Match.ORDINARY);
    }

    private int figuresInPlace() {
        return sums() + count(Match.NEUTRAL) + notSums();
    }

    /** A label alone proves nothing: an employer may be called Total. */
    private Verdict withLabel() {
        boolean alone = texts == 0;
        boolean addsUp = alone
                ? sums() >= Math.max(notSums(), saysTotal() ? 1 : 2)
                : sums() > notSums() && (count(Match.CLEAR_SUM) > 0 || oddGaps > 0);
        // A short row lacks its last cells because it is short, perhaps cut off.
        boolean hollow = !ragged && oddGapsInText >= 2 && oddGapsInText > texts;
        boolean plainlyNoValue = label == Label.ONLY_TOTAL
                ? alone || oddGapsInText > 0
                : alone && (place == Place.IN_FOOTER || (saysTotal() && textsAmongFigures > 0));
        if (addsUp || hollow || plainlyNoValue) {
            return Verdict.TOTAL;
        }
        boolean large = profile.records() >= 3 && count(Match.BEYOND) * 2 > figuresInPlace();
        boolean couldAddUp = place != Place.AMONG_RECORDS && figuresInPlace() > 0 && notSums() == 0;
        boolean odd = count(Match.CLEAR_SUM) > 0 || (alone && !ragged && (oddGapsInText > 0 || large || couldAddUp));
        return odd && saysTotal() ? Verdict.DOUBTFUL : Verdict.RECORD;
    }

    /** One cell of text is allowed, as it may be a label in words that are not known here. */
    private Verdict withoutLabel() {
        boolean statistics = figuresInPlace() > 0 && (oddGapsInText > 0 || (notSums() == 0 && figuresInPlace() >= 2));
        if (place == Place.IN_FOOTER && texts == 0 && statistics) {
            return Verdict.TOTAL;
        }
        boolean clear = count(Match.CLEAR_SUM) > 0;
        if (texts > 1 || sums() < notSums() || (sums() == notSums() && !clear)) {
            return Verdict.RECORD;
        }
        boolean nameless = texts == 0 && oddGapsInText > 0;
        if ((clear && (nameless || oddGaps + sums() >= 3)) || (nameless && sums() >= 2)) {
            return Verdict.TOTAL;
        }
        return clear || nameless || (oddGapsInText > 0 && sums() >= 2) ? Verdict.DOUBTFUL : Verdict.RECORD;
    }

    private boolean isNote() {
        List<String> cells = rows.texts(row);
        if (FooterWords.isRule(rows, row)
                || FooterWords.rowCount(cells, profile.columns().size()).isPresent()) {
            return true;
        }
        if (filled == 0) {
            return false;
        }
        int lead = rows.cell(row, leadColumn);
        boolean remark = FooterWords.isRemark(rows.text(lead));
        if (profile.columns().size() == 1) {
            return !rows.isFigure(lead) && (place == Place.IN_FOOTER || (remark && figureColumns > 0));
        }
        boolean setApart = place != Place.AFTER_RECORDS;
        // A row of the right width may be a record with a long name and many gaps, so it needs more evidence.
        int words = rows.words(lead);
        boolean unlike = column(leadColumn).isTooWordy(words) && (ragged ? words >= 3 : words >= 4 && oddGaps > 0);
        boolean prose = isProse(lead) && (setApart || unlike);
        if (filled == 1) {
            return remark || prose || (place == Place.IN_FOOTER && ragged);
        }
        if (ragged) {
            return remark
                    ? figuresInPlace() * 2 <= figureColumns
                    : prose && figures == 0 && (setApart || figureColumns > 0);
        }
        boolean sparse = filled * 2 <= profile.columns().size();
        return figuresInPlace() == 0
                && ((remark && (sparse || textsAmongFigures > 0)) || (place == Place.IN_FOOTER && sparse));
    }

    /** A lone text in a row that is otherwise empty, unlike the records, but which could be a name. */
    private boolean mayBeNote() {
        return filled == 1 && !ragged && oddGaps >= 2 && (textsAmongFigures > 0 || isProse(rows.cell(row, leadColumn)));
    }

    /** Several words, and not a record that was written with another delimiter. */
    private boolean isProse(int cell) {
        String text = rows.text(cell);
        long letters = text.chars().filter(Character::isLetter).count();
        long digits = text.chars().filter(Character::isDigit).count();
        long delimiters = text.chars().filter(c -> ",;|\t".indexOf(c) >= 0).count();
        return rows.words(cell) >= 2
                && letters > digits
                && !rows.isFigure(cell)
                && delimiters < Math.max(2, profile.columns().size() - 1);
    }
}
