package dev.compileml4j.runtime;

/** What an artifact's {@link Policy} does with a score. */
public enum Action {
    APPROVE("approve"),
    /** For a person to decide. */
    REFER("refer"),
    DECLINE("decline");

    private final String spelling;

    Action(String spelling) {
        this.spelling = spelling;
    }

    /** As payloads and tables write it, in lower case. */
    public String spelling() {
        return spelling;
    }
}
