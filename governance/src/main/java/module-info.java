/** Evidence about an artifact: validation, audit, monitoring, fairness and the report. */
module dev.compileml4j.governance {
    requires static org.jspecify;
    requires transitive dev.compileml4j.data;
    requires transitive dev.compileml4j.runtime;
    requires transitive dev.compileml4j.formats;
    requires dev.compileml4j.model;
    requires dev.compileml4j.stats;
    requires dev.compileml4j.export;
    requires dev.compileml4j.scoring;

    exports dev.compileml4j.governance;
    exports dev.compileml4j.governance.audit to
            dev.compileml4j.cli;
    exports dev.compileml4j.governance.documentation to
            dev.compileml4j.cli;
    exports dev.compileml4j.governance.recourse to
            dev.compileml4j.cli;
    exports dev.compileml4j.governance.report to
            dev.compileml4j.cli;
}
