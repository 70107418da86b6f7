package dev.compileml4j.formats.direct;

import dev.compileml4j.formats.source.Split;
import dev.compileml4j.formats.source.ValueSet;

/** Some of what one of a source's features can be: values as its splits compare them, and perhaps a gap. */
record FeatureValues(ValueSet present, boolean gap) {
    static FeatureValues goingLeft(Split split) {
        return new FeatureValues(split.left().overriding(split.asMissing(), split.missingLeft()), split.missingLeft());
    }

    FeatureValues and(FeatureValues other) {
        return new FeatureValues(present.and(other.present), gap && other.gap);
    }

    FeatureValues without(FeatureValues other) {
        return new FeatureValues(present.and(other.present.complement()), gap && !other.gap);
    }

    boolean isEmpty() {
        return !gap && present.isEmpty();
    }
}
