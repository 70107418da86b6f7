/** Compiles data or a trained model into a decision artifact. Start at {@link dev.compileml4j.compiler.ArtifactCompiler}. */
module dev.compileml4j.compiler {
    requires static org.jspecify;
    requires com.fasterxml.jackson.core;
    requires com.google.protobuf;
    requires java.xml;
    requires transitive dev.compileml4j.data;
    requires transitive dev.compileml4j.runtime;
    requires dev.compileml4j.scoring;
    requires org.apache.commons.statistics.distribution;

    exports dev.compileml4j.compiler;
    exports dev.compileml4j.compiler.demo to
            dev.compileml4j.cli;
    exports dev.compileml4j.compiler.learn to
            dev.compileml4j.governance;
    exports dev.compileml4j.compiler.metrics to
            dev.compileml4j.governance;
    exports dev.compileml4j.compiler.text to
            dev.compileml4j.cli;
    exports dev.compileml4j.compiler.importers to
            dev.compileml4j.governance,
            dev.compileml4j.cli;
    exports dev.compileml4j.compiler.importers.source to
            dev.compileml4j.governance,
            dev.compileml4j.cli;
    exports dev.compileml4j.compiler.metadata to
            dev.compileml4j.governance;
    exports dev.compileml4j.compiler.monotone to
            dev.compileml4j.governance;
    exports dev.compileml4j.compiler.problems to
            dev.compileml4j.governance;
}
