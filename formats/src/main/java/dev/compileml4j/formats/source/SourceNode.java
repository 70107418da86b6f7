package dev.compileml4j.formats.source;

/** What an importer finds at one place of a tree. {@code P} is its own way of naming a place. */
public sealed interface SourceNode<P> {
    record Leaf<P>(double value) implements SourceNode<P> {}

    record Branch<P>(Split split, P left, P right) implements SourceNode<P> {}

    /** A place where the model declines to predict, as PMML may on a missing value. */
    record NoPrediction<P>() implements SourceNode<P> {}
}
