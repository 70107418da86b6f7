package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.read.CandidateFile;
import dev.compileml4j.formats.read.ModelFormat;

/** PMML's trees and their ensembles, scorecards, and regressions. */
public final class PmmlImporter {
    /** XML may be UTF-16 too, in either byte order. */
    private static final String XML_START =
            CandidateFile.TEXT_START + "<|\\xff\\xfe(\\s\\x00)*<\\x00|(\\xfe\\xff)?(\\x00\\s)*\\x00<";

    public static final ModelFormat FORMAT =
            new ModelFormat("PMML", file -> file.startsWith(XML_START), file -> PmmlDocument.read(file.content()));

    private PmmlImporter() {}
}
