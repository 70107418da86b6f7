/** Reads users' tables and writes result tables. */
module dev.compileml4j.data {
    requires static org.jspecify;
    requires ch.randelshofer.fastdoubleparser;
    requires com.fasterxml.jackson.core;
    requires de.siegmar.fastcsv;

    exports dev.compileml4j.data;
    exports dev.compileml4j.data.block to
            dev.compileml4j.xlsx,
            dev.compileml4j.parquet,
            dev.compileml4j.stats,
            dev.compileml4j.formats,
            dev.compileml4j.scoring,
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.data.date to
            dev.compileml4j.compiler,
            dev.compileml4j.governance;
    exports dev.compileml4j.data.number to
            dev.compileml4j.xlsx,
            dev.compileml4j.parquet,
            dev.compileml4j.formats,
            dev.compileml4j.scoring,
            dev.compileml4j.compiler,
            dev.compileml4j.export,
            dev.compileml4j.governance;
    exports dev.compileml4j.data.read to
            dev.compileml4j.xlsx,
            dev.compileml4j.parquet,
            dev.compileml4j.stats,
            dev.compileml4j.formats,
            dev.compileml4j.scoring,
            dev.compileml4j.compiler;
    exports dev.compileml4j.data.text to
            dev.compileml4j.parquet,
            dev.compileml4j.xlsx,
            dev.compileml4j.scoring,
            dev.compileml4j.governance;
    exports dev.compileml4j.data.write to
            dev.compileml4j.parquet,
            dev.compileml4j.governance,
            dev.compileml4j.formats,
            dev.compileml4j.scoring,
            dev.compileml4j.compiler,
            dev.compileml4j.export;

    uses dev.compileml4j.data.read.FormatReader;
}
