package dev.compileml4j.governance.report;

import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardCounts;
import dev.compileml4j.model.card.CardEvidence;
import dev.compileml4j.model.card.CountedRow;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.read.RowOutcome;

/** Counts a table's rows into the lines and cells of an artifact's card. Its size is fixed. */
final class CardRows {
    private final EvidenceScan scan;
    private final Card card;
    private final int[] lines;
    private final CardCounts withOutcome;
    private final CardCounts withoutOutcome;
    private long rowsWithOutcome;

    CardRows(EvidenceScan scan, Card card) {
        this.scan = scan;
        this.card = card;
        this.lines = new int[card.tables().size()];
        this.withOutcome = new CardCounts(card);
        this.withoutOutcome = new CardCounts(card);
    }

    /** Shares and bad rates go by weight. What is withheld goes by rows, since a heavy row is still one person. */
    void add(ScoredBlock block, double[] weights) {
        for (int row = 0; row < block.size(); row++) {
            if (weights[row] == 0) {
                continue;
            }
            for (int input = 0; input < lines.length; input++) {
                lines[input] = card.tables().get(input).lineOf(block.value(row, input));
            }
            RowOutcome outcome = scan.outcome(block, row);
            rowsWithOutcome += outcome == RowOutcome.UNKNOWN ? 0 : 1;
            (outcome == RowOutcome.UNKNOWN ? withoutOutcome : withOutcome)
                    .add(lines, CountedRow.single(weights[row], outcome == RowOutcome.BAD));
        }
    }

    boolean hasOutcomes() {
        return rowsWithOutcome > 0;
    }

    /** Of the rows that have an outcome; or of them all, if none has. */
    CardEvidence evidence() {
        return (hasOutcomes() ? withOutcome : withoutOutcome).evidenceByWeight(hasOutcomes());
    }

    /** The card, centred on these rows. */
    Card effects() {
        return card.effectsOn(evidence());
    }
}
