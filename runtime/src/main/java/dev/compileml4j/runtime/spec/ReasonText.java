package dev.compileml4j.runtime.spec;

/** What a feature says when it is given as a reason, with defaults for whatever its dictionary entry lacks. */
public record ReasonText(
        String label,
        String adverseCode,
        String adverseMessage,
        String favorableCode,
        String favorableMessage,
        boolean suppressed) {}
