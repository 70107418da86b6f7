package dev.compileml4j.export.scorecard;

import dev.compileml4j.model.card.Card;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A scorecard as GitHub-flavoured Markdown. */
final class ScorecardMarkdown {
    /** What could start markup, a link or a new cell. An underscore inside a word cannot. */
    private static final Pattern MARKUP =
            Pattern.compile("[\\\\`*\\[\\]<|&~#$@:]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|(?<=www)\\.");

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final StringBuilder out = new StringBuilder();

    private ScorecardMarkdown() {}

    static String of(Scorecard scorecard) {
        ScorecardText text = new ScorecardText(scorecard, BigDecimal::toPlainString);
        Card card = scorecard.card();
        ScorecardMarkdown page = new ScorecardMarkdown();
        page.out.append("# Scorecard\n");
        page.paragraph("Artifact `" + scorecard.artifactHash() + "`");
        page.paragraph(text.rule());
        if (card.tables().isEmpty()) {
            page.paragraph("The model uses no column, so every record gets the base.");
            return page.out.toString();
        }
        page.paragraph((card.centred() ? "The rows are those of training. " : "") + String.join(" ", text.notes()));
        page.paragraph("## Characteristics");
        card.tables().forEach(table -> page.sheet(text.table(table)));
        if (!card.grids().isEmpty()) {
            page.paragraph("## Pairs");
            card.grids().forEach(grid -> page.sheet(text.grid(grid)));
        }
        return page.out.toString();
    }

    private void paragraph(String text) {
        out.append('\n').append(text).append('\n');
    }

    private void sheet(ScorecardText.Sheet sheet) {
        paragraph("### " + escape(sheet.title()) + (sheet.detail().isEmpty() ? "" : " (" + sheet.detail() + ")"));
        out.append('\n');
        row(sheet.headings());
        out.append("|---|").append("--:|".repeat(sheet.headings().size() - 1)).append('\n');
        sheet.rows().forEach(this::row);
    }

    private void row(List<String> cells) {
        out.append(cells.stream().map(ScorecardMarkdown::escape).collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    private static String escape(String text) {
        String escaped = MARKUP.matcher(text).replaceAll("\\\\$0");
        return UNPRINTABLE
                .matcher(escaped)
                .replaceAll(found -> "&#" + (int) found.group().charAt(0) + ";");
    }
}
