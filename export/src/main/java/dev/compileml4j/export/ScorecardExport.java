package dev.compileml4j.export;

import dev.compileml4j.export.scorecard.Scorecard;
import dev.compileml4j.runtime.Artifact;

/**
 * The whole model as tables of points. A record's {@code raw_micro} is the base, plus one entry of each feature's
 * table, plus one cell of each pair's grid. Nothing is rounded. Immutable.
 */
public final class ScorecardExport {
    private final Scorecard card;

    private ScorecardExport(Scorecard card) {
        this.card = card;
    }

    /**
     * Tabulates an artifact.
     *
     * @throws ExportException if a tree is deeper than 2, or the grids have more than a million cells
     */
    public static ScorecardExport of(Artifact artifact) {
        return new ScorecardExport(ExportException.thrownBy(() -> Scorecard.of(artifact)));
    }

    /** For people: the tables, and how to use them. */
    public String toMarkdown() {
        return card.toMarkdown();
    }

    /** For programs and spreadsheets: one line for each entry, with its conditions in columns. */
    public String toCsv() {
        return card.toCsv();
    }
}
