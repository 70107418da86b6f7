package dev.compileml4j.export.scorecard;

import dev.compileml4j.export.scorecard.Scorecard.FeaturePoints;
import dev.compileml4j.export.scorecard.Scorecard.PairPoints;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scorecard as GitHub-flavoured Markdown. */
final class ScorecardMarkdown {
    private static final String INTRODUCTION = """
            # Scorecard

            Artifact `%s`

            A record's `raw_micro` is the base, plus one row of each feature's table, plus one cell of each pair's grid.
            Higher is riskier. One point of the score is %s micro; the points shown are rounded, and the micro are exact.

            A value that is listed goes to its own row, not to the range that holds it. Labels match whatever their
            padding and letter case, and true and false in any of their spellings. A record that fits no row of some
            table is refused.

            ## Base

            The score of the baseline row.

            | raw_micro | Points |
            |--:|--:|
            """;
    /** What could start markup, a link or a new cell. An underscore inside a word cannot. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]<|&~#$@:]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|(?<=www)\\.");

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final StringBuilder out = new StringBuilder();
    private final BigDecimal microPerPoint;

    private ScorecardMarkdown(Scorecard card) {
        this.microPerPoint = BigDecimal.valueOf(card.microPerPoint());
    }

    static String of(Scorecard card) {
        ScorecardMarkdown page = new ScorecardMarkdown(card);
        page.out.append(INTRODUCTION.formatted(card.artifactHash(), card.microPerPoint()));
        page.row(Long.toString(card.baseMicro()), Stream.of(page.points(card.baseMicro())));
        page.out.append("\n## Features\n");
        if (card.features().isEmpty()) {
            page.out.append("\nThe model uses no column, so every record gets the base.\n");
        }
        card.features().forEach(page::table);
        if (!card.pairs().isEmpty()) {
            page.out.append("\n## Pairs\n\nEach cell is in micro.\n");
            card.pairs().forEach(page::grid);
        }
        return page.out.toString();
    }

    private void table(FeaturePoints table) {
        start(escape(table.axis().label()), escape(table.axis().column()), List.of("raw_micro", "Points"));
        for (int bin = 0; bin < table.rawMicro().size(); bin++) {
            long micro = table.rawMicro().get(bin);
            row(escape(table.axis().bins().get(bin).describe()), Stream.of(Long.toString(micro), points(micro)));
        }
    }

    private void grid(PairPoints grid) {
        Axis rows = grid.rows();
        Axis columns = grid.columns();
        start(
                escape(rows.label()) + " × " + escape(columns.label()),
                escape(rows.column()) + " ↓ " + escape(columns.column()) + " →",
                columns.bins().stream().map(bin -> escape(bin.describe())).toList());
        for (int bin = 0; bin < grid.rawMicro().size(); bin++) {
            Stream<String> cells = grid.rawMicro().get(bin).stream().map(String::valueOf);
            row(escape(rows.bins().get(bin).describe()), cells);
        }
    }

    private void start(String title, String corner, List<String> headings) {
        out.append("\n### ").append(title).append("\n\n");
        row(corner, headings.stream());
        out.append("|---|").append("--:|".repeat(headings.size())).append('\n');
    }

    private void row(String first, Stream<String> rest) {
        out.append(Stream.concat(Stream.of(first), rest).collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    private String points(long micro) {
        return BigDecimal.valueOf(micro)
                .divide(microPerPoint, 1, RoundingMode.HALF_UP)
                .toPlainString();
    }

    private static String escape(String text) {
        String escaped = MARKUP.matcher(text).replaceAll("\\\\$0");
        return UNPRINTABLE
                .matcher(escaped)
                .replaceAll(found -> "&#" + (int) found.group().charAt(0) + ";");
    }
}
