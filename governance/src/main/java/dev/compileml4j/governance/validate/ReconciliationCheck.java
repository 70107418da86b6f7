package dev.compileml4j.governance.validate;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Rounding;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Check 2: what the runtime explains against what the artifact says. It adds up the scan's own decisions, and afterwards
 * holds them to two second opinions: the runtime's score without an explanation, and a walk of the trees.
 */
public final class ReconciliationCheck implements ScanCollector {
    private static final int MOST_RESCORED = 200;

    /** Rescoring is quadratic in the features, so a large model gets fewer rows. */
    private static final double RESCORING_STEPS = 2e8;

    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final ArtifactContent content;
    private final EnsembleRescorer rescorer;
    private final long baselineMicro;
    private final BitSet faulty = new BitSet();
    private int rowsAdded;
    private int rowsWithResidual;
    private long largestResidual;

    public ReconciliationCheck(ArtifactContent content) {
        this.content = content;
        rescorer = new EnsembleRescorer(content);
        baselineMicro = rescorer.baselineMicro();
    }

    @Override
    public void add(ScoredBlock block) {
        for (int row = 0; row < block.size(); row++) {
            addUp(block.batch(), row, rowsAdded++);
        }
    }

    /** Call it once the scan has ended. */
    public CheckResult run(ValidationRows table) {
        int affordable = (int) Math.max(1, RESCORING_STEPS / rescorer.stepsPerRow());
        int rescored = Math.min(table.rows(), Math.min(MOST_RESCORED, affordable));
        Batch batch = table.decider.newBatch(table.features.capacity());
        table.features.forEach((columns, first, rows) -> {
            batch.score(columns, 0, rows);
            for (int row = 0; row < rows; row++) {
                if (batch.latentMicro(row) != table.latentMicro[first + row]) {
                    fault(first + row, "the score is not the same with and without its explanation");
                }
            }
            int[] sample = IntStream.range(0, rows)
                    .filter(row -> ValidationRows.isSampled(first + row, rescored, table.rows()))
                    .toArray();
            if (sample.length > 0) {
                batch.decide(columns, 0, rows);
                Arrays.stream(sample).forEach(row -> rescore(batch, columns, row, first + row));
            }
        });
        int faultyRows = faulty.cardinality();
        evidence.figure("rows", table.rows())
                .figure("rows_witnessed", rescored)
                .figure("rows_at_fault", faultyRows)
                .figure("rows_with_residual", rowsWithResidual)
                .figure("largest_residual_half_micro", (double) largestResidual);
        if (faultyRows > 0) {
            return evidence.close(CheckStatus.FAILED, "%,d of %,d rows do not reconcile.", faultyRows, table.rows());
        }
        if (rowsWithResidual > 0) {
            return evidence.close(
                    CheckStatus.ADVISORY,
                    "The trees are deeper than 2, so on %,d of %,d rows the contributions leave a residual, as the"
                            + " artifact declares. A sample of %d was rescored from the trees, and all agreed.",
                    rowsWithResidual,
                    table.rows(),
                    rescored);
        }
        return evidence.close(
                CheckStatus.PASSED,
                "On all %,d rows the contributions add up to the score with no residual. A sample of %d was rescored"
                        + " from the trees, and all agreed.",
                table.rows(),
                rescored);
    }

    private void addUp(Batch batch, int row, int index) {
        long halfMicro = 0;
        long shown = 0;
        for (int feature = 0; feature < content.features().count(); feature++) {
            halfMicro += batch.impactHalfMicro(row, feature);
            shown += batch.impactInt(row, feature);
        }
        long residual = 2 * (batch.rawMicro(row) - baselineMicro) - halfMicro;
        rowsWithResidual += residual == 0 ? 0 : 1;
        largestResidual = Math.max(largestResidual, Math.abs(residual));
        if (residual != 0 && content.model().exactAttribution()) {
            fault(index, "the residual is " + residual + " half-micro units, where the artifact claims none");
        } else if (shown != Rounding.divRha(halfMicro, 2 * content.ratio())) {
            fault(index, "the displayed impacts do not add up to their rounded total");
        }
    }

    private void rescore(Batch batch, double[][] columns, int row, int index) {
        double[] features =
                Arrays.stream(columns).mapToDouble(column -> column[row]).toArray();
        if (rescorer.rawMicro(features) != batch.rawMicro(row)) {
            fault(index, "walking the trees gives another raw score");
        }
        long[] derived = rescorer.contributionsHalfMicro(features);
        for (int feature = 0; feature < derived.length; feature++) {
            if (derived[feature] != batch.impactHalfMicro(row, feature)) {
                fault(
                        index,
                        "rescoring the ensemble gives another contribution for "
                                + content.features().label(feature));
            }
        }
    }

    /** A row is listed for its first fault only. */
    private void fault(int index, String what) {
        if (!faulty.get(index)) {
            faulty.set(index);
            evidence.finding("Scored row %d: %s.", index, what);
        }
    }
}
