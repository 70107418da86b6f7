package dev.compileml4j.scoring.output;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.runtime.Decider;
import java.util.List;

/** How decisions are laid out as text. */
public enum Format implements Renderer.Layout {
    CSV,
    /** One payload a line. */
    JSONL,
    /** Indented payloads, for a person to read. */
    JSON,
    /** No decisions, but the numeric features that they would be made from, as CSV. */
    FEATURES;

    @Override
    public Renderer renderer(Decider decider, Detail detail, List<KeptColumn> kept, Header header, boolean numbered) {
        return switch (this) {
            case CSV -> new CsvRenderer(decider, detail, kept);
            case FEATURES -> new FeatureRenderer(decider.artifact().featureNames(), kept);
            case JSON, JSONL -> new JsonRenderer(decider.artifact(), detail, kept, numbered, this == JSON);
        };
    }
}
