package dev.compileml4j.data.text;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the header among a file's first rows, which may begin with titles and end with a footer. */
final class HeaderSearch {
    private static final int MAX_TITLE_ROWS = 30;

    private HeaderSearch() {}

    /** In a short file, the lines of a footer could outvote the records. {@link Footer} decides what they really are. */
    static List<SampledRow> withoutFooter(List<SampledRow> rows) {
        int end = rows.size();
        while (end > 1 && isWordedAsFooter(rows.get(end - 1))) {
            end--;
        }
        int beforeProse = end;
        while (beforeProse > 2
                && (isLoneText(rows.get(beforeProse - 1)) || isWordedAsFooter(rows.get(beforeProse - 1)))) {
            beforeProse--;
        }
        boolean belowRecords = beforeProse >= 2
                && rows.get(beforeProse - 1).values() > 0
                && rows.get(beforeProse - 2).width() > 1;
        end = belowRecords ? beforeProse : end;
        // A header such as "Source,Amount" is worded like a footer too, but has only titles above it.
        return end == 1 && rows.get(0).filled() == 1 ? rows : rows.subList(0, end);
    }

    private static boolean isLoneText(SampledRow row) {
        return row.span() == 1 && row.values() == 0;
    }

    private static boolean isWordedAsFooter(SampledRow row) {
        return FooterWords.rowCount(row.cells(), Integer.MAX_VALUE).isPresent()
                || FooterWords.isRemark(row.cell(0))
                || FooterWords.label(row.cell(0)).compareTo(FooterWords.Label.TOTAL) >= 0;
    }

    /** The first row that fills most of the table's width, unless a better row of names follows before the data. */
    static int headerRow(List<SampledRow> rows) {
        int width = usualWidth(rows);
        int fullest = rows.stream()
                .filter(row -> row.width() == width)
                .mapToInt(SampledRow::filled)
                .max()
                .orElseThrow();
        boolean numeric = rows.stream().anyMatch(row -> row.values() > 0);
        int header = -1;
        for (int at = 0; at < Math.min(rows.size(), MAX_TITLE_ROWS + 1); at++) {
            SampledRow row = rows.get(at);
            if (header < 0) {
                // Under a title, a row of nothing but numbers is data whose header has too few cells.
                boolean data = at > 0
                        && row.values() >= row.span()
                        && row.width() != rows.get(at - 1).width();
                if (row.filled() * 2 > fullest) {
                    header = data ? at - 1 : at;
                }
            } else if (row.width() == width) {
                SampledRow held = rows.get(header);
                if (numeric && row.values() == 0 && (row.filled() > held.filled() || held.width() != width)) {
                    header = at;
                } else if (row.filled() >= Math.min(held.filled(), fullest)) {
                    break;
                }
            }
        }
        return Math.max(header, 0);
    }

    /** The commonest width; of two as common, that of the later row, since titles come first. */
    static int usualWidth(List<SampledRow> rows) {
        Map<Integer, Long> counts =
                rows.stream().collect(Collectors.groupingBy(SampledRow::width, Collectors.counting()));
        return rows.stream()
                .max(Comparator.comparingLong((SampledRow row) -> counts.getOrDefault(row.width(), 0L))
                        .thenComparingLong(SampledRow::line))
                .orElseThrow()
                .width();
    }
}
