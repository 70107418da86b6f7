package dev.compileml4j.model.design;

/** Two columns that may interact. Their order does not matter. */
public record ColumnPair(String first, String second) {
    public boolean joins(String one, String other) {
        return (first.equals(one) && second.equals(other)) || (first.equals(other) && second.equals(one));
    }
}
