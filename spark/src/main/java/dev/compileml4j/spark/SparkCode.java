package dev.compileml4j.spark;

import dev.compileml4j.data.Problem;

/** The codes of the refusals that only Spark has. */
enum SparkCode {
    UNSUPPORTED_TYPE,
    NOT_A_STRUCT,
    NO_FILES,
    NESTED_FOLDER,
    COLUMNS_DIFFER,
    OUTPUT_EXISTS,
    TABLE_CHANGED;

    Problem of(String sentence) {
        return Problem.of(this, sentence);
    }
}
