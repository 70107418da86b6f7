package dev.compileml4j.governance.monitor;

/** Where a population's figures come from. */
public enum RowSource {
    TABLE,
    LOG,
    TRAINING_RECORD
}
