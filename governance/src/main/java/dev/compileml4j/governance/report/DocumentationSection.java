package dev.compileml4j.governance.report;

import dev.compileml4j.governance.documentation.Dossier;
import dev.compileml4j.governance.documentation.Statements;
import dev.compileml4j.governance.documentation.Topic;
import dev.compileml4j.governance.report.markup.FactList;
import dev.compileml4j.governance.report.markup.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What the owner says that the model is for, beside what the artifact records of its sample. */
final class DocumentationSection {
    private DocumentationSection() {}

    static Section of(Dossier dossier) {
        Section section = new Section("documentation", "Purpose and sample");
        Statements statements = dossier.statements();
        FactList stated = new FactList();
        List<String> unstated = new ArrayList<>();
        for (Topic topic : Topic.values()) {
            Optional<String> text = statements.on(topic);
            if (text.isEmpty()) {
                stated.add(topic.heading(), "", "Not stated");
                unstated.add(topic.heading().toLowerCase(Locale.ROOT));
            } else {
                stated.add(
                        topic.heading(),
                        text.get(),
                        statements.given().containsKey(topic) ? " (given for this report)" : "");
            }
        }
        statements.others().forEach(fact -> stated.add(fact.name(), fact.text()));
        if (!unstated.isEmpty()) {
            section.review("The documentation does not state the model’s " + either(unstated) + ".");
        }
        FactList sample = new FactList();
        dossier.sample().forEach(fact -> sample.add(fact.name(), fact.text()));
        Tag recorded = dossier.sample().isEmpty()
                ? Tag.of("p", "The artifact records nothing of the rows that it was made from.")
                        .with("class", "note")
                : sample.toTag();
        return section.twoAcross(List.of(
                Section.figure("As its owner states", "Nothing here is checked against the data", stated.toTag()),
                Section.figure("The training sample", "As the artifact records it, under its hash", recorded)));
    }

    /** Such as "a, b or c". */
    private static String either(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " or " + items.get(last);
    }
}
