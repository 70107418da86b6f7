/** Statistics that the compiler and governance share. All of it is internal. */
module dev.compileml4j.stats {
    requires static org.jspecify;
    requires transitive dev.compileml4j.data;
    requires transitive dev.compileml4j.runtime;
    requires org.apache.commons.statistics.distribution;

    exports dev.compileml4j.stats.binning to
            dev.compileml4j.model,
            dev.compileml4j.export,
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.stats.grades to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.stats.inference to
            dev.compileml4j.model,
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.stats.logistic to
            dev.compileml4j.model,
            dev.compileml4j.formats,
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.stats.outcomes to
            dev.compileml4j.model,
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.stats.ranking to
            dev.compileml4j.model,
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.stats.read to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.stats.sample to
            dev.compileml4j.model,
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.stats.yardstick to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
}
