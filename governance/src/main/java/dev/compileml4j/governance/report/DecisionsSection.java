package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.Tag;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Waterfalls for a safe, a doubtful and a risky row of the table. */
final class DecisionsSection {
    private static final List<Integer> PERCENTILES = List.of(10, 75, 97);

    private DecisionsSection() {}

    static Section of(TableProfile profile) {
        Section section = new Section("decisions", "Decisions")
                .lead("Rows of the table, counted from 0, from low risk to high. Each starts from the baseline"
                        + " applicant’s score, and its points add up to its own.");
        Set<Long> shown = new LinkedHashSet<>();
        for (int percentile : PERCENTILES) {
            Applicant applicant = profile.examples().near(percentile);
            if (shown.add(applicant.row())) {
                String title = "Row " + applicant.row() + ", near the " + percentile + "th percentile";
                section.add(Tag.div("card").add(applicant.waterfall(profile.content(), title)));
            }
        }
        return section;
    }
}
