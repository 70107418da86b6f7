/** The model between a learner and an artifact. All of it is internal. */
module dev.compileml4j.model {
    requires static org.jspecify;
    requires transitive dev.compileml4j.runtime;
    requires transitive dev.compileml4j.stats;

    exports dev.compileml4j.model to
            dev.compileml4j.formats,
            dev.compileml4j.compiler,
            dev.compileml4j.export,
            dev.compileml4j.governance;
    exports dev.compileml4j.model.card to
            dev.compileml4j.compiler,
            dev.compileml4j.export,
            dev.compileml4j.governance;
    exports dev.compileml4j.model.design to
            dev.compileml4j.compiler,
            dev.compileml4j.export,
            dev.compileml4j.governance;
    exports dev.compileml4j.model.notice to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.model.trees to
            dev.compileml4j.formats,
            dev.compileml4j.compiler;
    exports dev.compileml4j.model.monotone to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.model.provenance to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
}
