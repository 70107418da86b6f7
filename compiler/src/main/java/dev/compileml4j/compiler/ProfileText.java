package dev.compileml4j.compiler;

import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.Collectors;

/** A profile for people: the columns by information value, and then each one's bins. */
final class ProfileText {
    private final DataProfile profile;
    private final StringBuilder text = new StringBuilder();

    private ProfileText(DataProfile profile) {
        this.profile = profile;
    }

    static String of(DataProfile profile) {
        ProfileText page = new ProfileText(profile);
        page.overview();
        profile.columns().forEach(page::column);
        return page.text.toString();
    }

    private void overview() {
        line(
                "%,d rows, %s bad (%s is %s).",
                profile.rows(), TextTable.percent(profile.badRate(), 2), profile.outcomeColumn(), profile.badValue());
        line("WoE is ln(good share / bad share), so higher is safer. A trend is that of the bad rate.");
        TextTable table = new TextTable("<Column", "<Type", "IV", "<Trend", "Missing", "Distinct", "<Range");
        for (ProfiledColumn column : profile.columns()) {
            table.row(
                    column.name(),
                    word(column.type())
                            + column.unit().map(unit -> " (" + unit + ")").orElse(""),
                    decimals(column.informationValue()),
                    column.trend().map(ProfileText::word).orElse(""),
                    count(column.missingRows()),
                    count(column.distinctValues()),
                    range(column));
        }
        text.append('\n').append(table);
        if (!profile.leftOut().isEmpty()) {
            TextTable leftOut = new TextTable("<Left out", "<Because it");
            profile.leftOut().forEach(column -> leftOut.row(column.name(), because(column.cause())));
            text.append('\n').append(leftOut);
        }
    }

    private static String range(ProfiledColumn column) {
        String range = column.range()
                .map(ends -> ShortestDouble.brief(ends.least()) + " to " + ShortestDouble.brief(ends.greatest()))
                .orElse("none");
        String codes =
                column.specialValues().stream().map(ShortestDouble::brief).collect(Collectors.joining(", "));
        return column.type() != InputColumn.Type.NUMBER ? "" : range + (codes.isEmpty() ? "" : "; special: " + codes);
    }

    private static String because(DataProfile.Cause cause) {
        return switch (cause) {
            case EMPTY -> "has no values";
            case DATES -> "holds dates";
            case IDENTIFIER -> "looks like an identifier or free text";
            case IGNORED -> "is ignored";
            case PROHIBITED -> "is prohibited";
        };
    }

    private void column(ProfiledColumn column) {
        text.append('\n');
        String trend = column.trend()
                .map(known -> known == ProfiledColumn.Trend.UNCLEAR ? ", no clear trend" : ", " + word(known))
                .orElse("");
        line("%s: IV %s%s", column.name(), decimals(column.informationValue()), trend);
        TextTable table = new TextTable("<Bin", "Rows", "Share", "Bad rate", "WoE", "IV", "<");
        long borrowed = 0;
        for (ProfiledBin bin : column.bins()) {
            long others =
                    bin.outcomes().map(outcomes -> outcomes.rows() - bin.rows()).orElse(0L);
            borrowed += others;
            table.row(
                    bin.description(),
                    count(bin.rows()),
                    TextTable.percent(bin.share(), 1),
                    bin.outcomes()
                            .map(outcomes -> TextTable.percent(outcomes.badRate(), 2))
                            .orElse("-"),
                    bin.outcomes()
                            .map(outcomes -> decimals(outcomes.weightOfEvidence()))
                            .orElse("-"),
                    bin.outcomes()
                            .map(outcomes -> decimals(outcomes.informationValue()))
                            .orElse("-"),
                    others > 0 ? "*" : "");
        }
        text.append(table.toString().indent(2));
        if (borrowed > 0) {
            line(
                    "  * These outcomes include those of the lines with too few rows to show their own (%,d in all).",
                    borrowed);
        }
        if (column.informationValue() < column.informationValueOfBins()) {
            line(
                    "  The bins add up to %s, but part of that is the luck of grouping %,d labels by their outcomes.",
                    decimals(column.informationValueOfBins()), column.distinctValues());
        }
    }

    /** A name's control characters must not break the layout or steer the terminal. */
    private void line(String format, Object... values) {
        text.append(String.format(Locale.ROOT, format, values).replaceAll("\\p{Cc}", " "))
                .append('\n');
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String decimals(double value) {
        return BigDecimal.valueOf(value).setScale(3, RoundingMode.HALF_EVEN).toPlainString();
    }
}
