/** Runs an artifact over a user's table. Start at {@link dev.compileml4j.scoring.TableDecider}. */
module dev.compileml4j.scoring {
    requires static org.jspecify;
    requires transitive dev.compileml4j.data;
    requires transitive dev.compileml4j.runtime;

    exports dev.compileml4j.scoring;
    exports dev.compileml4j.scoring.scan to
            dev.compileml4j.parquet,
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.scoring.output to
            dev.compileml4j.parquet,
            dev.compileml4j.export,
            dev.compileml4j.governance;
}
