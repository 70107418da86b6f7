/** Compiles data or a trained model into a decision artifact. Start at {@link dev.compileml4j.compiler.ArtifactCompiler}. */
module dev.compileml4j.compiler {
    requires static org.jspecify;
    requires transitive dev.compileml4j.data;
    requires transitive dev.compileml4j.runtime;
    requires transitive dev.compileml4j.formats;
    requires dev.compileml4j.model;
    requires dev.compileml4j.scoring;
    requires dev.compileml4j.stats;
    requires org.snakeyaml.engine;

    exports dev.compileml4j.compiler;
}
