package dev.compileml4j.governance.report;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.scoring.scan.FeedCounts.Example;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.scoring.scan.OddColumn;
import java.util.List;
import java.util.function.UnaryOperator;

/** The box that opens the report on a broken feed, since every figure below it depends on those columns. */
final class BrokenFeedNotice {
    private BrokenFeedNotice() {}

    /** {@code shortName} gives the page's name for a table. */
    static Tag of(List<OddColumn> columns, UnaryOperator<String> shortName) {
        HtmlTable table = new HtmlTable("<Table", "<Column", "<Found", "Rows", "Share", "In training", "<Examples");
        for (OddColumn broken : columns) {
            table.row(
                    shortName.apply(broken.table()),
                    broken.column(),
                    found(broken.oddity()),
                    Numerals.whole(broken.count()) + " of " + Numerals.whole(broken.total()),
                    Numerals.percent(broken.share(), 1),
                    Numerals.percent(broken.inTraining().orElse(Double.NaN), 1),
                    examples(broken));
        }
        String why = "These columns are so unlike training that scoring would refuse their table. The figures below"
                + " describe the rows as they are, so they may say more of the feed than of the model.";
        return Tag.div("broken")
                .add(Tag.of("h3", "The feed looks broken"))
                .add(Tag.of("p", why))
                .add(table.toTag());
    }

    private static String found(Oddity oddity) {
        return switch (oddity) {
            case MISSING -> "No value";
            case UNSEEN -> "Unseen labels";
            case OUT_OF_RANGE -> "Outside the training range";
            case ZERO_PERCENT, FRACTION -> "Fractions, not percentages";
        };
    }

    private static String examples(OddColumn broken) {
        if (broken.examples().isEmpty()) {
            return broken.oddity() == Oddity.UNSEEN ? "Too rare to name" : Numerals.NONE;
        }
        return Records.quote(broken.examples().stream().map(Example::cell).toList());
    }
}
