package dev.compileml4j.data.text;

import dev.compileml4j.data.block.TextCells;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words that programs and people put around a table's records. */
final class FooterWords {
    /** What a cell would call its row, if that were one of totals. */
    enum Label {
        NONE,
        /** "Average", "Max", "All": as often a value. */
        STATISTIC,
        /** "Total", "East Total": sometimes a name. */
        TOTAL,
        /** "Grand Total", "Subtotal": nobody's name. */
        ONLY_TOTAL
    }

    private static final int LONGEST = 200;
    private static final String TOTAL_WORD = "(?:tota(?:l|ls|le|li|les|al|ux)|gesamt\\w*|summe)";
    private static final Pattern ONLY_TOTAL =
            words("(?:.*\\b)?(?:grand[ _]?totals?|sub[-_ ]?totals?|zwischensumme|gesamtsumme)\\b.*|\\W*totals?:\\W*");
    private static final Pattern TOTAL =
            words("\\W*" + TOTAL_WORD + "\\b.*|.*\\b" + TOTAL_WORD + "\\W*|\\W*sum(?: of .*)?\\W*");
    private static final Pattern STATISTIC =
            words("(?:all|overall|average|avg|mean|median|min|minimum|max|maximum|count|std)[.:]?");

    /** As SQL*Plus, psql, SQL Server, MySQL, DB2, Hive and Snowflake write it. */
    private static final Pattern COUNT_OF_A_QUERY = words("\\(?(\\d[\\d,. ]{0,14}|no) (?:row|record)(?:s|\\(s\\))?"
            + "(?: (?:selected|affected|in set|returned|fetched|retrieved|exported|produced)\\b.*)?\\)?\\.?");

    private static final Pattern STATED_COUNT =
            words("(?:(?:total |number of )?(?:rows|records)|(?:row|record)[ _]?count"
                    + "|trailer|trl)[:= ]+(\\d[\\d,.]{0,14})");
    private static final Pattern REMARK = words("(?:\\p{L}[\\p{L} .()/'-]{1,40}:(?:\\s.*)?"
            + "|(?:[*\u2020\u00a9]+|#+ |-- |// |\\(c\\)|\\(\\d\\) |\\[\\d\\] |sql>) ?.*\\p{L}.*"
            + "|(?:generated|exported|extracted|printed|created|prepared|produced|downloaded|(?:last )?updated)"
            + "(?: (?:on|at|by|from|\\d).*)?"
            + "|(?:copyright|confidential|end of|(?:data )?as (?:of|at)|page \\d+|empty set)\\b.*"
            + "|sources?|notes?|footnotes?|end|eof)");
    private static final Pattern RULE_CELL = Pattern.compile("[-=_+:|` ]*+");
    private static final Pattern STROKE = Pattern.compile("---|===|___|```|-\\+-");

    private FooterWords() {}

    private static Pattern words(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    static Label label(String cell) {
        if (cell.length() > LONGEST) {
            return Label.NONE;
        }
        if (ONLY_TOTAL.matcher(cell).matches()) {
            return Label.ONLY_TOTAL;
        }
        if (TOTAL.matcher(cell).matches()) {
            return Label.TOTAL;
        }
        return STATISTIC.matcher(cell).matches() ? Label.STATISTIC : Label.NONE;
    }

    /** Cheap enough for every row of a file: whether one of its first two words may be the label of a total. */
    static boolean mayHaveLabel(TextCells rows, int row) {
        int words = 0;
        for (int cell = rows.cell(row, 0), end = rows.cell(row + 1, 0); cell < end && words < 2; cell++) {
            if (!rows.isEmpty(cell) && rows.firstByte(cell) >= 'A') {
                words++;
                if (mayBeLabel(rows, cell)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean mayBeLabel(TextCells rows, int cell) {
        boolean starts = switch (rows.firstByte(cell)) {
            case 'T', 't' -> rows.startsWith(cell, "tota");
            case 'S', 's' ->
                rows.startsWith(cell, "subt") || rows.startsWith(cell, "sub-t") || rows.startsWith(cell, "sum");
            case 'G', 'g' -> rows.startsWith(cell, "gesamt");
            default -> false;
        };
        return starts
                || switch (rows.lastByte(cell)) {
                    case 'L', 'l' -> rows.endsWith(cell, "total");
                    case 'S', 's' -> rows.endsWith(cell, "totals");
                    case 'E', 'e' -> rows.endsWith(cell, "summe");
                    case ':' -> true;
                    default -> false;
                };
    }

    /** The number in a row such as {@code (20 rows)}, or {@code Records,20} in a wider table. */
    static OptionalLong rowCount(List<String> cells, int columns) {
        List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
        String text = filled.stream().limit(LONGEST).collect(Collectors.joining(" "));
        Matcher count = COUNT_OF_A_QUERY.matcher(text);
        if (!count.matches()) {
            count = STATED_COUNT.matcher(text);
            if (!count.matches() || (filled.size() > 1 && filled.size() >= columns)) {
                return OptionalLong.empty();
            }
        }
        return OptionalLong.of(Long.parseLong("0" + count.group(1).replaceAll("\\D", "")));
    }

    /** Whether a cell starts as a source, a footnote or a program's last words do. */
    static boolean isRemark(String cell) {
        return REMARK.matcher(cell).region(0, Math.min(cell.length(), LONGEST)).matches();
    }

    /** Whether the row is a line drawn with dashes or the like. */
    static boolean isRule(TextCells rows, int row) {
        int first = rows.cell(row, 0);
        if (!rows.isEmpty(first) && Character.isLetterOrDigit(rows.text(first).charAt(0))) {
            return false;
        }
        List<String> cells = rows.texts(row);
        return cells.stream().allMatch(RULE_CELL.asMatchPredicate())
                && cells.stream().anyMatch(STROKE.asPredicate());
    }
}
