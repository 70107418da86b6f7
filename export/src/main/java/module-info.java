/** Writes an artifact as a scorecard, SQL, COBOL, Java or C. */
module dev.compileml4j.export {
    requires static org.jspecify;
    requires transitive dev.compileml4j.runtime;
    requires transitive dev.compileml4j.data;
    requires dev.compileml4j.model;
    requires dev.compileml4j.scoring;
    requires com.google.protobuf;
    requires com.samskivert.jmustache;
    requires org.tribuo.util.onnx;

    exports dev.compileml4j.export;
    exports dev.compileml4j.export.problems to
            dev.compileml4j.governance;
    exports dev.compileml4j.export.scorecard to
            dev.compileml4j.governance;
}
