package dev.compileml4j.governance;

import dev.compileml4j.governance.report.SectionFinding;

/**
 * One of the findings that open a {@link Report}.
 *
 * @param section the anchor, in the page, of the section that has the evidence
 */
public record ReportFinding(Severity severity, String sentence, String section) {
    public enum Severity {
        /** It should stop an approval, or further use. */
        ACT,
        /** It is for a reviewer to weigh. */
        REVIEW
    }

    static ReportFinding of(SectionFinding raised) {
        return new ReportFinding(
                raised.blocking() ? Severity.ACT : Severity.REVIEW, raised.sentence(), raised.section());
    }
}
