package dev.compileml4j.runtime.spec;

/**
 * What a notice says of some of a column's values.
 *
 * @param subject which values, for a reviewer, such as {@code low} or {@code missing}
 * @param generated whether it stands in for wording that the user did not give
 */
public record NoticeSentence(String subject, String message, boolean generated) {}
