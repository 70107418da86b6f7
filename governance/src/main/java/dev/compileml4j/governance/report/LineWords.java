package dev.compileml4j.governance.report;

import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.runtime.spec.Points;
import java.util.Optional;

/** Where approval ends, as the page says it. */
final class LineWords {
    private LineWords() {}

    /** A sentence that says whose line it is, and what it does with each score. */
    static String of(ApprovalLine line) {
        String whose = line.fromPolicy() ? "The artifact’s policy" : "The cutoff given for this report";
        String referral = line.refers()
                ? ", refers one from " + Numerals.whole(line.referFrom()) + " to " + Numerals.whole(line.cutoff() - 1)
                        + " for a person to decide,"
                : "";
        return whose + " approves a score under " + Numerals.whole(line.referFrom()) + referral
                + " and declines one of " + Numerals.whole(line.cutoff()) + " or more.";
    }

    /** The same, and then in the lender's points if there are any. */
    static String of(ApprovalLine line, Optional<Points> points) {
        return of(line) + points.map(scale -> inPoints(line, scale)).orElse("");
    }

    private static String inPoints(ApprovalLine line, Points points) {
        return " In points, that approves " + Numerals.whole(points.of(line.referFrom() - 1))
                + " or more, and declines under " + Numerals.whole(points.of(line.cutoff() - 1)) + ".";
    }
}
