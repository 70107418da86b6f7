/** Reads other tools' model files. */
module dev.compileml4j.formats {
    requires static org.jspecify;
    requires com.fasterxml.jackson.core;
    requires com.google.protobuf;
    requires jakarta.xml.bind;
    requires java.xml;
    requires org.tribuo.util.onnx;
    requires org.apache.commons.statistics.distribution;
    requires pmml.model;
    requires transitive dev.compileml4j.data;
    requires dev.compileml4j.runtime;
    requires dev.compileml4j.stats;
    requires dev.compileml4j.model;

    exports dev.compileml4j.formats;
    exports dev.compileml4j.formats.binding to
            dev.compileml4j.compiler,
            dev.compileml4j.governance,
            dev.compileml4j.cli;
    exports dev.compileml4j.formats.direct to
            dev.compileml4j.compiler;
    exports dev.compileml4j.formats.file to
            dev.compileml4j.compiler,
            dev.compileml4j.governance,
            dev.compileml4j.cli;
    exports dev.compileml4j.formats.stated to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.formats.source to
            dev.compileml4j.compiler,
            dev.compileml4j.governance,
            dev.compileml4j.cli;
}
