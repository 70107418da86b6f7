package dev.compileml4j.export.scorecard;

import dev.compileml4j.runtime.contract.Input;

/** How a column's cell is compared with the values that a bin lists. */
public enum MatchRule {
    NUMBER,
    BOOLEAN,
    TEXT_CATEGORY,
    /** Only padding and the case of A-Z are ignored, because the usual rule would merge two stored labels. */
    PLAIN_TEXT_CATEGORY,
    NUMERIC_CATEGORY;

    static MatchRule of(Input input) {
        if (input instanceof Input.TextCategory category) {
            return switch (category.rule()) {
                case STANDARD -> TEXT_CATEGORY;
                case PLAIN -> PLAIN_TEXT_CATEGORY;
                case BOOLEAN -> BOOLEAN;
            };
        }
        return input instanceof Input.Numeric ? NUMBER : NUMERIC_CATEGORY;
    }
}
