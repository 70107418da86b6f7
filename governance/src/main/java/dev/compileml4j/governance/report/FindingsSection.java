package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.HtmlTable;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.Comparator;
import java.util.List;

/** What the other sections found that needs action, and what nothing examined. It opens the page. */
final class FindingsSection {
    private FindingsSection() {}

    /** The most severe first, and otherwise in the order of the page. */
    static List<SectionFinding> gather(List<Section> sections) {
        return sections.stream()
                .flatMap(section -> section.findings().stream())
                .sorted(Comparator.comparing(finding -> !finding.blocking()))
                .toList();
    }

    static Section of(List<SectionFinding> findings, List<String> unexamined) {
        Section section = new Section("findings", "Findings").lead(verdict(findings));
        if (!findings.isEmpty()) {
            HtmlTable table = new HtmlTable("<Need", "<Finding", "<Section");
            findings.forEach(finding -> table.row(List.of(
                    finding.blocking()
                            ? Tag.of("span", "Act").with("class", "status failed")
                            : Tag.of("span", "Review").with("class", "status advisory"),
                    Tag.of("span", finding.sentence()),
                    Tag.of("a", finding.sectionTitle()).with("href", "#" + finding.section()))));
            section.table(table);
        }
        return unexamined.isEmpty() ? section : section.note("Not examined: " + String.join("; ", unexamined) + ".");
    }

    private static String verdict(List<SectionFinding> findings) {
        long blocking = findings.stream().filter(SectionFinding::blocking).count();
        long others = findings.size() - blocking;
        if (findings.isEmpty()) {
            return "Nothing that this report examined needs action. That is not an approval.";
        } else if (blocking == 0) {
            return "Nothing that this report examined stands in the way of use, but it has "
                    + Numerals.count(others, "finding") + " for a reviewer to weigh.";
        }
        return Numerals.count(blocking, "finding") + " should be acted on before the model is approved or used further"
                + (others == 0 ? "." : ", and a reviewer should weigh " + others + " more.");
    }
}
