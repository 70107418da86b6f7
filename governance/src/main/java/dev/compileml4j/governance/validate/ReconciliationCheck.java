package dev.compileml4j.governance.validate;

import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.Check.Status;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Rounding;
import java.util.Arrays;

/** Check 2: what the runtime explains against what the artifact says. */
final class ReconciliationCheck {
    private static final int MOST_WITNESSED = 200;

    /** The witness is quadratic in the features, so a large model gets fewer rows. */
    private static final double WITNESS_STEPS = 2e8;

    private final Evidence evidence = new Evidence(Kind.RECONCILIATION);
    private final ArtifactContent content;
    private final Witness witness;
    private final long baselineMicro;
    private final Batch batch;
    private final Book book;
    private final int witnessed;
    private int faultyRows;
    private int rowsWithResidual;
    private long largestResidual;

    ReconciliationCheck(ArtifactContent content, Decider decider, Book book) {
        this.content = content;
        this.book = book;
        witness = new Witness(content);
        baselineMicro = witness.baselineMicro();
        batch = decider.newBatch(book.features.capacity());
        int affordable = (int) Math.max(1, WITNESS_STEPS / witness.stepsPerRow());
        witnessed = Math.min(book.rows(), Math.min(MOST_WITNESSED, affordable));
    }

    Check run() {
        book.features.forEach((columns, first, rows) -> {
            batch.decide(columns, 0, rows);
            for (int row = 0; row < rows; row++) {
                boolean sound = addsUp(row, first + row)
                        && (!Book.isSampled(first + row, witnessed, book.rows())
                                || isWitnessed(columns, row, first + row));
                faultyRows += sound ? 0 : 1;
            }
        });
        evidence.figure("rows", book.rows())
                .figure("rows_witnessed", witnessed)
                .figure("rows_at_fault", faultyRows)
                .figure("rows_with_residual", rowsWithResidual)
                .figure("largest_residual_half_micro", (double) largestResidual);
        if (faultyRows > 0) {
            return evidence.close(Status.FAILED, "%,d of %,d rows do not reconcile.", faultyRows, book.rows());
        }
        if (rowsWithResidual > 0) {
            return evidence.close(
                    Status.ADVISORY,
                    "The trees are deeper than 2, so on %,d of %,d rows the contributions leave a residual, as the"
                            + " artifact declares. A sample of %d was rescored from the trees, and all agreed.",
                    rowsWithResidual,
                    book.rows(),
                    witnessed);
        }
        return evidence.close(
                Status.PASSED,
                "On all %,d rows the contributions add up to the score with no residual. A sample of %d was rescored"
                        + " from the trees, and all agreed.",
                book.rows(),
                witnessed);
    }

    private boolean addsUp(int row, int index) {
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
            return fault(index, "the residual is " + residual + " half-micro units, where the artifact claims none");
        }
        if (shown != Rounding.divRha(halfMicro, 2 * content.ratio())) {
            return fault(index, "the displayed impacts do not add up to their rounded total");
        }
        return batch.latentMicro(row) == book.latentMicro[index]
                || fault(index, "the score is not the same with and without its explanation");
    }

    private boolean isWitnessed(double[][] columns, int row, int index) {
        double[] features =
                Arrays.stream(columns).mapToDouble(column -> column[row]).toArray();
        if (witness.rawMicro(features) != batch.rawMicro(row)) {
            return fault(index, "walking the trees gives another raw score");
        }
        long[] derived = witness.contributionsHalfMicro(features);
        for (int feature = 0; feature < derived.length; feature++) {
            if (derived[feature] != batch.impactHalfMicro(row, feature)) {
                return fault(
                        index,
                        "rescoring the ensemble gives another contribution for "
                                + content.features().label(feature));
            }
        }
        return true;
    }

    private boolean fault(int index, String what) {
        evidence.finding("Scored row %d: %s.", index, what);
        return false;
    }
}
