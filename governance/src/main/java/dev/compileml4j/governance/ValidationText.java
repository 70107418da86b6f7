package dev.compileml4j.governance;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.Paragraph;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.measure.CalibrationSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A validation for a person: the verdict, the checks in a table, and the evidence of each. */
final class ValidationText {
    private static final int MOST_FINDINGS = 6;

    private ValidationText() {}

    static String summary(ValidationResult result) {
        return switch (result.verdict()) {
            case PASSED -> "Passed. The artifact was tested against outcomes, and no check found a fault.";
            case ADVISORY ->
                "Passed with advisories. No check failed, but a reviewer should weigh " + advisories(result) + ".";
            case INCOMPLETE ->
                "Incomplete, and not an approval. No check failed, but without "
                        + (result.rows() == 0 ? "a table" : "both good and bad outcomes")
                        + " nothing shows that the model ranks or that its PDs are right.";
            case FAILED ->
                result.count(Check.Status.FAILED) > 0
                        ? "Failed, on " + numbers(result, Check.Status.FAILED)
                                + ". The artifact should not be deployed."
                        : "Failed, since strict validation allows no advisory. See " + advisories(result) + ".";
        };
    }

    private static String advisories(Validation result) {
        List<String> parts = new ArrayList<>();
        if (result.count(Check.Status.ADVISORY) > 0) {
            parts.add(numbers(result, Check.Status.ADVISORY));
        }
        if (!result.brokenFeed().isEmpty()) {
            parts.add("the broken feed");
        }
        return String.join(", and ", parts);
    }

    private static String numbers(Validation result, Check.Status status) {
        List<String> numbers = result.checks().stream()
                .filter(check -> check.status() == status)
                .map(check -> String.valueOf(check.kind().number()))
                .toList();
        int last = numbers.size() - 1;
        return last == 0
                ? "check " + numbers.get(0)
                : "checks " + String.join(", ", numbers.subList(0, last)) + " and " + numbers.get(last);
    }

    static String of(ValidationResult result) {
        StringBuilder text = new StringBuilder(Paragraph.of("", result.summary()));
        if (result.rows() > 0) {
            text.append(Paragraph.of(
                    "",
                    String.format(
                            Locale.ROOT,
                            "%,d rows%s, %s.",
                            result.rows(),
                            result.calibration()
                                    .map(known -> String.format(Locale.ROOT, " of which %,d are bad", known.bads()))
                                    .orElse(""),
                            result.weightColumn()
                                    .map(column -> "weighted by " + Records.quote(column))
                                    .orElse("each counted once"))));
        }
        text.append('\n');
        for (Check check : result.checks()) {
            String status = check.status() == Check.Status.FAILED ? "FAILED" : MeasureJson.spelling(check.status());
            String head = String.format(Locale.ROOT, "%2d  %-8s  ", check.kind().number(), status);
            String indent = " ".repeat(head.length());
            text.append(Paragraph.of(head, check.kind().title() + ". " + check.summary()));
            check.findings().stream()
                    .limit(MOST_FINDINGS)
                    .forEach(finding -> text.append(Paragraph.of(indent + "- ", finding)));
            if (check.findings().size() > MOST_FINDINGS) {
                text.append(indent).append("- The JSON has more findings.\n");
            }
        }
        result.calibration().ifPresent(known -> text.append('\n').append(byBand(known)));
        return text.toString();
    }

    private static TextTable byBand(CalibrationSummary calibration) {
        TextTable table = new TextTable("<Band", "Rows", "Bad", "Predicted", "Observed", "95% from", "to");
        for (CalibrationSummary.Band band : calibration.bands()) {
            table.row(
                    band.label(),
                    String.format(Locale.ROOT, "%,d", band.rows()),
                    String.format(Locale.ROOT, "%,d", band.bads()),
                    TextTable.percent(band.predicted(), 2),
                    TextTable.percent(band.observed().value(), 2),
                    TextTable.percent(band.observed().lower(), 2),
                    TextTable.percent(band.observed().upper(), 2));
        }
        return table;
    }
}
