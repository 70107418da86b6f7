package dev.compileml4j.export.scorecard;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.export.problems.ExportRefusal;
import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardEvidence;
import dev.compileml4j.model.card.CardScale;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;

/**
 * An artifact's {@link Card}, to be printed.
 *
 * @param topOfScale the highest latent score, at which a raw score is clamped
 */
public record Scorecard(String artifactHash, Card card, CardScale scale, long topOfScale) {
    /**
     * Tabulates an artifact, with the evidence that it records.
     *
     * @throws ExportRefusal if a tree is deeper than 2, or the grids have more than a million cells
     */
    public static Scorecard of(Artifact artifact) {
        ArtifactContent content = Artifacts.content(artifact);
        Card card = Card.of(content).orElseThrow(() -> refusal(content));
        return new Scorecard(artifact.hash(), card, CardScale.of(content, card), content.scale());
    }

    private static ExportRefusal refusal(ArtifactContent content) {
        if (!content.model().exactAttribution()) {
            String fault = "the artifact has trees of depth " + content.model().depth()
                    + ", which tables of one or two features cannot add up to. Compile it again with ";
            return ExportCode.SCORECARD_NOT_EXACT.refusal(Sentence.of(fault).then(Setting.DEPTH, "2"));
        }
        return ExportCode.SCORECARD_TOO_LARGE.refusal(
                "the pair grids would have " + Card.gridCells(AdditiveModel.of(content)) + " cells, and the most is "
                        + Card.MOST_GRID_CELLS + ". Compile the artifact again with fewer trees");
    }

    /** The same card beside the evidence of other rows. One that had no evidence to be centred on is centred on these. */
    public Scorecard with(CardEvidence evidence) {
        Card counted = card.centred() ? card.with(evidence) : card.centredOn(evidence, scale.microPerPoint());
        return new Scorecard(artifactHash, counted, scale, topOfScale);
    }

    /** For people: the tables, and how to use them. */
    public String toMarkdown() {
        return ScorecardMarkdown.of(this);
    }

    /** For programs and spreadsheets: one line for each entry, with its conditions in columns. */
    public String toCsv() {
        return ScorecardCsv.of(this);
    }
}
