package dev.compileml4j.governance.report;

import dev.compileml4j.governance.documentation.Lineage;
import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.List;
import java.util.Locale;

/** The compilation and every change since, with the hashes that join them. */
final class LineageSection {
    private LineageSection() {}

    static Section of(Lineage lineage) {
        Section section = new Section("lineage", "Lineage");
        HtmlTable table = new HtmlTable("<Step", "<What was done");
        for (Lineage.Step step : lineage.steps()) {
            Tag account = Tag.of("div", step.account());
            if (!lineage.complete()) {
                step.fromHash().ifPresent(hash -> account.add(hash("From ", hash)));
            }
            account.add(step.toHash()
                    .map(hash -> hash("Made ", hash))
                    .orElse(Tag.of("div", "The hash that it made is not recorded.")
                            .with("class", "hash")));
            String name = step.kind().substring(0, 1).toUpperCase(Locale.ROOT)
                    + step.kind().substring(1);
            table.row(List.of(Tag.of("b", name), account));
        }
        if (lineage.complete()) {
            section.lead(
                    "Every step that made this artifact, oldest first. Each starts from the artifact that the one before it made.");
        } else if (lineage.steps().size() == 1) {
            section.lead(
                    "The artifact does not record how it was made, so it may have been changed in ways that are not shown.");
        } else {
            section.lead(
                    "This chain may be incomplete. Some of it was written by a tool that kept only the last recalibration"
                            + " and the last policy, so earlier ones may be missing, and the order of those two is not known.");
        }
        if (!lineage.complete()) {
            section.review("The artifact’s lineage may be incomplete, so check it against the lender’s own records.");
        }
        return section.table(table);
    }

    private static Tag hash(String verb, String hash) {
        return Tag.div("hash").text(verb).add(Tag.of("code", hash));
    }
}
