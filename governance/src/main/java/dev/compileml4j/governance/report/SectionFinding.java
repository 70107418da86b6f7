package dev.compileml4j.governance.report;

/**
 * Something that a section wants the committee to see before anything else.
 *
 * @param blocking whether it should stop an approval, and not only be weighed
 * @param section the id of the section that has the evidence
 */
public record SectionFinding(boolean blocking, String sentence, String section, String sectionTitle) {}
