package dev.compileml4j.governance.report;

import dev.compileml4j.data.read.Records;
import dev.compileml4j.governance.BrokenColumn;
import dev.compileml4j.governance.report.markup.Element;
import dev.compileml4j.governance.report.markup.Figures;
import dev.compileml4j.governance.report.markup.Table;
import java.util.List;
import java.util.function.UnaryOperator;

/** The box that opens the report on a broken feed, since every figure below it depends on those columns. */
final class BrokenFeedNotice {
    private BrokenFeedNotice() {}

    /** {@code shortName} gives the page's name for a table. */
    static Element of(List<BrokenColumn> columns, UnaryOperator<String> shortName) {
        Table table = new Table("<Table", "<Column", "<Found", "Rows", "Share", "In training", "<Examples");
        for (BrokenColumn broken : columns) {
            table.row(
                    shortName.apply(broken.table()),
                    broken.column(),
                    found(broken.symptom()),
                    Figures.whole(broken.count()) + " of " + Figures.whole(broken.total()),
                    Figures.percent(broken.share(), 1),
                    broken.trainingShare().isPresent()
                            ? Figures.percent(broken.trainingShare().getAsDouble(), 1)
                            : Figures.NONE,
                    examples(broken));
        }
        return Element.div("broken")
                .add(Element.of("h3", "The feed looks broken"))
                .add(
                        Element.of(
                                "p",
                                "These columns are so unlike training that scoring would refuse their table. The"
                                        + " figures below describe the rows as they are, so they may say more of the feed than of the model."))
                .add(table.toElement());
    }

    private static String found(BrokenColumn.Symptom symptom) {
        return switch (symptom) {
            case MISSING -> "No value";
            case UNSEEN -> "Unseen labels";
            case OUT_OF_RANGE -> "Outside the training range";
            case FRACTION -> "Fractions, not percentages";
        };
    }

    private static String examples(BrokenColumn broken) {
        if (broken.examples().isEmpty()) {
            return broken.symptom() == BrokenColumn.Symptom.UNSEEN ? "Too rare to name" : Figures.NONE;
        }
        return Records.quote(broken.examples());
    }
}
