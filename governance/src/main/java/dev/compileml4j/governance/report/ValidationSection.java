package dev.compileml4j.governance.report;

import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Validation;
import dev.compileml4j.governance.report.markup.Element;
import dev.compileml4j.governance.report.markup.Table;
import java.util.List;
import java.util.Locale;

/** The checks of {@code validate}, each with how it ended. */
final class ValidationSection {
    private ValidationSection() {}

    static Section of(Validation validation) {
        Table table = new Table("<Check", "<Result", "<Evidence");
        for (Check check : validation.checks()) {
            Element name =
                    Element.of("b", check.kind().number() + ". " + check.kind().title());
            table.row(List.of(name, status(check.status()), evidence(check)));
        }
        return new Section("validation", "Validation")
                .lead((validation.passed() ? "No check failed." : "A failed check should stop a deployment.")
                        + " An advisory result is for the reviewer to weigh. A skipped check did not run, and says"
                        + " nothing about the model.")
                .table(table);
    }

    private static Element status(Check.Status status) {
        String name = status.name().toLowerCase(Locale.ROOT);
        return Element.of("span", status.name().charAt(0) + name.substring(1)).with("class", "status " + name);
    }

    private static Element evidence(Check check) {
        Element evidence = Element.of("div", check.summary());
        List<Element> findings = check.findings().stream()
                .map(finding -> Element.of("li", finding))
                .toList();
        return findings.isEmpty() ? evidence : evidence.add(Element.of("ul").addAll(findings));
    }
}
