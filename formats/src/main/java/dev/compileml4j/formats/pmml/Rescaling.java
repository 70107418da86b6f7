package dev.compileml4j.formats.pmml;

/** The map from x to {@code factor * x + constant}. */
record Rescaling(double factor, double constant) {
    static final Rescaling NONE = new Rescaling(1, 0);
}
