package dev.compileml4j.model.notice;

import java.util.Locale;

/** What can truly be said against the values on one line of a column. */
public enum Subject {
    /** Higher numbers would do better. */
    LOW,
    /** Lower numbers would do better. */
    HIGH,
    /** Lower and higher numbers can both do better, and the typical applicant's would not. */
    TURNING,
    /** Neither side can be blamed, as when no number would do better but a gap would. */
    NUMBER,
    LABEL,
    /** A rare or unseen label. */
    OTHER,
    SPECIAL,
    MISSING;

    public boolean isSide() {
        return this == LOW || this == HIGH;
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
