package dev.compileml4j.xlsx;

/** A number on the scale that its format shows, with that scale's unit: {@code 13.5%} or {@code 45k}. */
record ScaledNumber(String text) {
    @Override
    public String toString() {
        return text;
    }
}
