package dev.compileml4j.compiler;

/** What to do with an imported model. */
public enum CompileMode {
    /** Direct where no leaf depends on more than two columns, so that explanations are exact; otherwise distil. */
    AUTO,
    /** Quantize the model's own trees. */
    DIRECT,
    /** Train shallow trees on the model's predictions. */
    DISTILL
}
