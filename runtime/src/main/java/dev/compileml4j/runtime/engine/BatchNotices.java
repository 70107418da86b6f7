package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.Optional;

/**
 * Gives a batch's rows their notices. A large reason is seldom silent, so most come straight from the engine's shortlist,
 * and only the rest look at every reason. For one thread.
 */
public final class BatchNotices {
    private final NoticeTables tables;
    private final BatchEngine engine;
    private final Optional<NoticeShortlist> shortlist;
    private final PlainSentences plain;
    private final Notices notices;

    // Of one row, and filled only as far as it is read.
    private final long[] halfMicro;
    private final double[] features;

    public BatchNotices(Engine stages, BatchEngine engine, int capacity) {
        this.tables = stages.noticeTables().orElseThrow();
        this.engine = engine;
        this.shortlist = engine instanceof ColumnBatch columns ? columns.shortlist : Optional.empty();
        this.plain = new PlainSentences(tables, stages.rows().baseline);
        this.notices = new Notices(tables, capacity);
        this.halfMicro = new long[stages.featureCount()];
        this.features = new double[halfMicro.length];
    }

    public Notices notices() {
        return notices;
    }

    /** Of the rows that the engine has just explained. */
    public void choose(double[][] columns, int offset, int[] latentInt, int rows) {
        notices.clear(rows);
        for (int row = 0; row < rows; row++) {
            if (latentInt[row] >= tables.referFrom
                    && !(shortlist.isPresent() && takeShortlist(shortlist.get(), columns, offset, row))) {
                for (int feature = 0; feature < features.length; feature++) {
                    halfMicro[feature] = engine.halfMicro(row, feature);
                    features[feature] = columns[feature][offset + row];
                }
                notices.choose(row, halfMicro, features);
            }
        }
    }

    /** False if that is not the row's notice, because it is empty or one of its reasons is silent. */
    private boolean takeShortlist(NoticeShortlist ranked, double[][] columns, int offset, int row) {
        boolean hasFifth = false;
        for (int rank = 0; rank < PolicyRules.PRINCIPAL_REASONS; rank++) {
            int reason = ranked.reason(row, rank);
            if (reason == ReasonRanking.NONE) {
                return rank > 0;
            }
            if (!add(ranked, reason, columns, offset, row)) {
                return false;
            }
            hasFifth |= reason == tables.fifth;
        }
        if (tables.fifth != NoticeTables.NONE && !hasFifth && ranked.size(row, tables.fifth) > 0) {
            add(ranked, tables.fifth, columns, offset, row);
        }
        return true;
    }

    private boolean add(NoticeShortlist ranked, int reason, double[][] columns, int offset, int row) {
        int said = plain.wordsFor(reason, columns, offset + row);
        if (said == NoticeTables.NONE) {
            said = leadingWords(tables.parts[reason], columns, offset, row);
        }
        if (said != NoticeTables.NONE) {
            notices.add(row, said, ranked.size(row, reason));
        }
        return said != NoticeTables.NONE;
    }

    private int leadingWords(NoticeTables.Part[] parts, double[][] columns, int offset, int row) {
        for (NoticeTables.Part part : parts) {
            for (int feature : part.reads) {
                features[feature] = columns[feature][offset + row];
                halfMicro[feature] = engine.halfMicro(row, feature);
            }
        }
        return Notices.leadingWords(parts, halfMicro, features);
    }
}
