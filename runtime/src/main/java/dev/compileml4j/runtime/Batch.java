package dev.compileml4j.runtime;

import dev.compileml4j.runtime.engine.BatchEngine;
import dev.compileml4j.runtime.engine.BatchNotices;
import dev.compileml4j.runtime.engine.Engine;
import dev.compileml4j.runtime.engine.Grading;
import dev.compileml4j.runtime.engine.Notices;
import dev.compileml4j.runtime.engine.ReasonRanking;
import dev.compileml4j.runtime.spec.Points;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Decides many rows at once, with the same integers as {@link Decider} and no allocation for a row.
 *
 * <pre>{@code
 * Batch batch = decider.newBatch(2048);
 * for (int offset = 0; offset < rows; offset += batch.capacity()) {
 *     batch.decide(columns, offset, Math.min(batch.capacity(), rows - offset));
 *     for (int row = 0; row < batch.size(); row++) {
 *         store(offset + row, batch.pdPpm(row), batch.adverseFeature(row, 0));
 *     }
 * }
 * }</pre>
 *
 * <p>{@code columns[j][r]} is feature {@code j} of {@link Artifact#featureNames} in row {@code r}, with NaN for a
 * missing value, as {@link Decider#encode} gives them. Results are numbered from 0, and hold until the next call. A
 * batch is not thread-safe: give each thread its own.
 */
public final class Batch {
    /** Stands for the feature at a rank that has no reason. */
    public static final int NO_REASON = ReasonRanking.NONE;

    private final Decider decider;
    private final FeatureCheck featureCheck;
    private final double[] checkedRow;
    private final Grading grading;
    private final Optional<Points> points;
    private final Optional<Policy> policy;
    private final Optional<BatchNotices> notices;
    private final BatchEngine engine;
    private final int ranks;
    private final long[] rawMicro;
    private final int[] latentMicro;
    private final int[] latentInt;
    private final int[] bandIndex;
    private final int[] pdPpm;
    private int size;
    private boolean explained;

    Batch(Decider decider, Engine stages, FeatureCheck featureCheck, int capacity) {
        this.featureCheck = featureCheck;
        this.checkedRow = new double[stages.featureCount()];
        this.decider = decider;
        this.grading = stages.grading();
        this.points = ((SealedArtifact) decider.artifact()).content().points();
        this.policy = decider.artifact().policy();
        this.engine = stages.newBatch(capacity);
        this.notices = policy.map(unused -> new BatchNotices(stages, engine, capacity));
        this.ranks = stages.ranking().ranks();
        this.rawMicro = new long[capacity];
        this.latentMicro = new int[capacity];
        this.latentInt = new int[capacity];
        this.bandIndex = new int[capacity];
        this.pdPpm = new int[capacity];
    }

    /**
     * Computes the score, band and PD of {@code rows} rows, starting at {@code offset} in each column.
     *
     * @throws RowException if any of the rows cannot be scored; the batch is then empty
     */
    public void score(double[][] columns, int offset, int rows) {
        start(columns, offset, rows);
        engine.score(columns, offset, rows, rawMicro);
        grade(rows);
    }

    /** Like {@link #score(double[][], int, int)}, and also computes contributions, reasons and notices. */
    public void decide(double[][] columns, int offset, int rows) {
        start(columns, offset, rows);
        try {
            engine.explain(columns, offset, rows, rawMicro);
        } catch (ArithmeticException overflow) {
            throw new RowException(String.valueOf(overflow.getMessage()));
        }
        grade(rows);
        if (notices.isPresent()) {
            notices.get().choose(columns, offset, latentInt, rows);
        }
        explained = true;
    }

    private void start(double[][] columns, int offset, int rows) {
        size = 0;
        explained = false;
        if (rows < 0 || rows > capacity()) {
            throw new IllegalArgumentException("this batch takes 0 to " + capacity() + " rows, not " + rows);
        }
        featureCheck.requireCount(columns.length, "columns");
        for (double[] column : columns) {
            Objects.checkFromIndexSize(offset, rows, column.length);
        }
        featureCheck.require(columns, offset, offset + rows, checkedRow);
    }

    private void grade(int rows) {
        grading.grade(rawMicro, rows, latentMicro, latentInt, bandIndex, pdPpm);
        size = rows;
    }

    /** The most rows that one call takes. */
    public int capacity() {
        return rawMicro.length;
    }

    /** The number of rows in the last call. */
    public int size() {
        return size;
    }

    /** See {@link Score#rawMicro}. */
    public long rawMicro(int row) {
        return rawMicro[Objects.checkIndex(row, size)];
    }

    /** See {@link Score#latentMicro}. */
    public long latentMicro(int row) {
        return latentMicro[Objects.checkIndex(row, size)];
    }

    /** See {@link Score#latentInt}. */
    public long latentInt(int row) {
        return latentInt[Objects.checkIndex(row, size)];
    }

    /**
     * See {@link Score#points}.
     *
     * @throws IllegalStateException unless the artifact {@link Artifact#hasPoints}
     */
    public long points(int row) {
        return points.orElseThrow(() -> new IllegalStateException("this artifact was compiled without points"))
                .of(latentInt(row));
    }

    /**
     * See {@link Score#action}.
     *
     * @throws IllegalStateException unless the artifact has a {@link Artifact#policy}
     */
    public Action action(int row) {
        return policy.orElseThrow(() -> new IllegalStateException("this artifact has no policy"))
                .actionAt(latentInt(row));
    }

    /** See {@link Score#bandIndex}. */
    public int bandIndex(int row) {
        return bandIndex[Objects.checkIndex(row, size)];
    }

    /** See {@link Score#pdPpm}. */
    public int pdPpm(int row) {
        return pdPpm[Objects.checkIndex(row, size)];
    }

    /** See {@link Contribution#impactHalfMicro}. Needs {@link #decide}, as do the methods below. */
    public long impactHalfMicro(int row, int feature) {
        return engine.halfMicro(explainedRow(row), feature);
    }

    /** See {@link Contribution#impactInt}. */
    public long impactInt(int row, int feature) {
        return engine.impactInt(explainedRow(row), feature);
    }

    /** The feature of the adverse reason at a rank, where 0 is the strongest; or {@link #NO_REASON}. */
    public int adverseFeature(int row, int rank) {
        return reasonFeature(row, ReasonRanking.ADVERSE, rank);
    }

    /** The feature of the favorable reason at a rank, where 0 is the strongest; or {@link #NO_REASON}. */
    public int favorableFeature(int row, int rank) {
        return reasonFeature(row, ReasonRanking.FAVORABLE, rank);
    }

    /** The number of reasons in the row's {@link Decision#notice}. The ranks below are less than it, and 0 is the largest. */
    public int noticeSize(int row) {
        int checked = explainedRow(row);
        return notices.isPresent() ? notices.get().notices().size(checked) : 0;
    }

    /** See {@link NoticeReason#code}. */
    public String noticeCode(int row, int rank) {
        return noticesWith(row, rank).words(row, rank).code();
    }

    /** See {@link NoticeReason#message}. */
    public String noticeMessage(int row, int rank) {
        return noticesWith(row, rank).words(row, rank).message();
    }

    /** See {@link NoticeReason#impactInt}. */
    public long noticeImpactInt(int row, int rank) {
        return noticesWith(row, rank).impactInt(row, rank);
    }

    /** One row's notice as objects, which outlive the next call. */
    public List<NoticeReason> toNotice(int row) {
        return noticeSize(row) == 0
                ? List.of()
                : Decider.notice(notices.orElseThrow().notices(), row);
    }

    /** One row's score as an object, which outlives the next call. */
    public Score toScore(int row) {
        return toScore(row, Unusual.NONE);
    }

    /** The same, for a caller who knows what was unusual in the record behind the row. */
    public Score toScore(int row, Unusual unusual) {
        return decider.grade(rawMicro(row), unusual);
    }

    /** One row's decision as an object, with codes and messages, which outlives the next call. */
    public Decision toDecision(int row) {
        return toDecision(row, Unusual.NONE);
    }

    /** The same, for a caller who knows what was unusual in the record behind the row. */
    public Decision toDecision(int row, Unusual unusual) {
        long[] halfMicro = new long[checkedRow.length];
        long[] impacts = new long[checkedRow.length];
        int[] adverse = new int[ranks];
        int[] favorable = new int[ranks];
        Arrays.setAll(halfMicro, feature -> impactHalfMicro(row, feature));
        Arrays.setAll(impacts, feature -> impactInt(row, feature));
        Arrays.setAll(adverse, rank -> adverseFeature(row, rank));
        Arrays.setAll(favorable, rank -> favorableFeature(row, rank));
        return new Decision(decider, toScore(row, unusual), halfMicro, impacts, adverse, favorable, toNotice(row));
    }

    private Notices noticesWith(int row, int rank) {
        Objects.checkIndex(rank, noticeSize(row));
        return notices.orElseThrow().notices();
    }

    private int reasonFeature(int row, int side, int rank) {
        int checked = explainedRow(row);
        return rank < ranks ? engine.reasonFeature(checked, side, rank) : NO_REASON;
    }

    private int explainedRow(int row) {
        if (!explained) {
            throw new IllegalStateException("explanations come from decide(), which was not this batch's last call");
        }
        return Objects.checkIndex(row, size);
    }
}
