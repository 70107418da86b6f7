package dev.compileml4j.runtime.spec;

import java.util.List;

/** The band ladder on the display scale: one more edge than labels. */
public record Bands(List<Long> edgesInt, List<String> labels) {
    public Bands {
        edgesInt = List.copyOf(edgesInt);
        labels = List.copyOf(labels);
    }

    /** The interior edges. A score's band is the number of these that are at most the score. */
    public List<Long> cutoffsInt() {
        return edgesInt.subList(1, edgesInt.size() - 1);
    }
}
