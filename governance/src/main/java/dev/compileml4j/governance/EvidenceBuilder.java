package dev.compileml4j.governance;

/**
 * The options of everything that measures a table with an artifact.
 *
 * @param <B> the builder itself
 */
public interface EvidenceBuilder<B> {
    /** The column of outcomes. */
    B outcomeColumn(String column);

    /** The bad outcome, where it is not {@linkplain dev.compileml4j.governance the default}. */
    B badValue(String value);

    /** The column of sample weights. By default the one that the artifact records, if the table has it. */
    B weightColumn(String column);

    /** Counts each row once, even if the table has the weight column that the artifact records. */
    B unweighted(boolean eachRowOnce);

    /** All cores by default. The result does not depend on it. */
    B threads(int count);
}
