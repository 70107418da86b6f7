/** Loads, verifies and runs decision artifacts. Start at {@link dev.compileml4j.runtime.Decider}. */
module dev.compileml4j.runtime {
    requires static org.jspecify;
    requires com.fasterxml.jackson.core;

    exports dev.compileml4j.runtime;
    exports dev.compileml4j.runtime.access to
            dev.compileml4j.parquet,
            dev.compileml4j.scoring,
            dev.compileml4j.compiler,
            dev.compileml4j.export,
            dev.compileml4j.governance,
            dev.compileml4j.cli;
    exports dev.compileml4j.runtime.contract to
            dev.compileml4j.stats,
            dev.compileml4j.model,
            dev.compileml4j.formats,
            dev.compileml4j.scoring,
            dev.compileml4j.compiler,
            dev.compileml4j.export,
            dev.compileml4j.governance;
    exports dev.compileml4j.runtime.engine to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.runtime.json to
            dev.compileml4j.parquet,
            dev.compileml4j.stats,
            dev.compileml4j.model,
            dev.compileml4j.formats,
            dev.compileml4j.scoring,
            dev.compileml4j.compiler,
            dev.compileml4j.export,
            dev.compileml4j.governance,
            dev.compileml4j.cli;
    exports dev.compileml4j.runtime.log to
            dev.compileml4j.scoring,
            dev.compileml4j.governance,
            dev.compileml4j.cli;
    exports dev.compileml4j.runtime.signature to
            dev.compileml4j.cli;
    exports dev.compileml4j.runtime.spec to
            dev.compileml4j.parquet,
            dev.compileml4j.model,
            dev.compileml4j.formats,
            dev.compileml4j.scoring,
            dev.compileml4j.compiler,
            dev.compileml4j.export,
            dev.compileml4j.governance,
            dev.compileml4j.cli;
    exports dev.compileml4j.runtime.tables to
            dev.compileml4j.model,
            dev.compileml4j.governance,
            dev.compileml4j.export;
}
