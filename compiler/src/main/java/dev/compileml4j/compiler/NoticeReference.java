package dev.compileml4j.compiler;

/** Whom a notice compares an applicant with. The first two are the methods that the commentary to Regulation B names. */
public enum NoticeReference {
    /** The mean over the table. */
    AVERAGE,
    /** The mean over those who were just approved: the riskiest tenth of the approved. */
    CUTOFF,
    /** The best that each column can give. */
    BEST
}
