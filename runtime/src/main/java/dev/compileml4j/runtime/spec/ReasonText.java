package dev.compileml4j.runtime.spec;

import static java.util.Objects.requireNonNullElse;

/** What a feature says when it is given as a reason, with defaults for whatever its dictionary entry lacks. */
public record ReasonText(
        String label,
        String adverseCode,
        String adverseMessage,
        String favorableCode,
        String favorableMessage,
        boolean suppressed) {

    static ReasonText of(String name, String label, ReasonEntry entry) {
        return new ReasonText(
                label,
                requireNonNullElse(entry.code(), "NEGATIVE_" + name),
                requireNonNullElse(entry.negative(), name + " increased the estimated risk."),
                requireNonNullElse(entry.code(), "POSITIVE_" + name),
                requireNonNullElse(entry.positive(), name + " reduced the estimated risk."),
                entry.suppress());
    }
}
