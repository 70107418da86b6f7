/** Writes an artifact as a scorecard, SQL, COBOL, Java, C, ONNX or PMML. */
module dev.compileml4j.export {
    requires static org.jspecify;
    requires transitive dev.compileml4j.runtime;
    requires transitive dev.compileml4j.data;
    requires dev.compileml4j.model;
    requires dev.compileml4j.scoring;
    requires com.google.protobuf;
    requires com.samskivert.jmustache;
    requires jakarta.xml.bind;
    requires java.xml;
    requires org.tribuo.util.onnx;
    requires pmml.model;

    exports dev.compileml4j.export;
    exports dev.compileml4j.export.problems to
            dev.compileml4j.governance;
    exports dev.compileml4j.export.scorecard to
            dev.compileml4j.governance;
}
