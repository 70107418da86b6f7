package dev.compileml4j.governance.fairness;

import dev.compileml4j.governance.stats.CalibrationTally;
import dev.compileml4j.governance.stats.FeatureWords;
import dev.compileml4j.governance.stats.Intervals;
import dev.compileml4j.governance.stats.OutcomeColumn.Outcome;
import dev.compileml4j.governance.stats.Proportion;
import dev.compileml4j.governance.stats.ScoreSums;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The counts and sums of one group. */
final class GroupTally {
    private final String name;
    private final boolean unknown;
    private final ArtifactContent content;
    private final long cutoff;
    private final long nearPoints;
    private final ScoreSums sums;
    private final CalibrationTally calibration;
    private final long[] reasonGiven;
    private final long[] reasonFirst;
    private long approved;
    private long justApproved;
    private long justDeclined;
    private long goodsApproved;
    private long badsApproved;

    /** An unknown group is that of the rows whose group cell is empty or a missing marker, or a pool of rare labels. */
    GroupTally(String name, boolean unknown, ArtifactContent content, long cutoff, long nearPoints) {
        this.name = name;
        this.unknown = unknown;
        this.content = content;
        this.cutoff = cutoff;
        this.nearPoints = nearPoints;
        this.sums = new ScoreSums(content);
        this.calibration = new CalibrationTally(content.bands().labels());
        this.reasonGiven = new long[content.features().count()];
        this.reasonFirst = new long[content.features().count()];
    }

    void add(Batch batch, int row, Outcome outcome) {
        sums.add(batch, row);
        long score = batch.latentInt(row);
        if (score < cutoff) {
            approved++;
            justApproved += cutoff - score <= nearPoints ? 1 : 0;
            goodsApproved += outcome == Outcome.GOOD ? 1 : 0;
            badsApproved += outcome == Outcome.BAD ? 1 : 0;
        } else {
            justDeclined += score - cutoff < nearPoints ? 1 : 0;
            addReasons(batch, row);
        }
        if (outcome != Outcome.UNKNOWN) {
            calibration.add(batch.bandIndex(row), batch.pdPpm(row), outcome == Outcome.BAD);
        }
    }

    void add(GroupTally other) {
        sums.add(other.sums);
        calibration.add(other.calibration);
        Arrays.setAll(reasonGiven, feature -> reasonGiven[feature] + other.reasonGiven[feature]);
        Arrays.setAll(reasonFirst, feature -> reasonFirst[feature] + other.reasonFirst[feature]);
        approved += other.approved;
        justApproved += other.justApproved;
        justDeclined += other.justDeclined;
        goodsApproved += other.goodsApproved;
        badsApproved += other.badsApproved;
    }

    private void addReasons(Batch batch, int row) {
        for (int rank = 0; batch.adverseFeature(row, rank) != Batch.NO_REASON; rank++) {
            int feature = batch.adverseFeature(row, rank);
            reasonGiven[feature]++;
            reasonFirst[feature] += rank == 0 ? 1 : 0;
        }
    }

    String name() {
        return name;
    }

    boolean isUnknown() {
        return unknown;
    }

    long rows() {
        return sums.rows();
    }

    double approvalRate() {
        return approved / (double) rows();
    }

    private Proportion approvals() {
        return new Proportion(approved, rows());
    }

    Group against(GroupTally reference) {
        Optional<GroupTally> other = Optional.of(reference).filter(group -> !group.equals(this));
        return new Group(
                name,
                sums.meanPoints(),
                sums.meanPd(),
                approvals(),
                other.flatMap(group -> Intervals.ratio(approvals(), group.approvals())),
                other.map(group -> sums.minus(group.sums)),
                new Proportion(justApproved, rows()),
                new Proportion(justDeclined, rows()),
                reasons(),
                outcomes());
    }

    private List<Group.Reason> reasons() {
        List<ReasonText> texts = content.reasonTexts();
        FeatureWords words = new FeatureWords(content.features());
        long declined = rows() - approved;
        return IntStream.range(0, reasonGiven.length)
                .filter(feature -> reasonGiven[feature] > 0)
                .mapToObj(feature -> new Group.Reason(
                        words.column(feature),
                        content.features().label(feature),
                        texts.get(feature).adverseCode(),
                        new Proportion(reasonGiven[feature], declined),
                        new Proportion(reasonFirst[feature], declined)))
                .sorted(Comparator.comparingLong(reason -> -reason.given().count()))
                .toList();
    }

    private Optional<Group.Outcomes> outcomes() {
        return calibration.result().map(known -> {
            long goods = known.rows() - known.bads();
            return new Group.Outcomes(
                    new Proportion(goods - goodsApproved, goods),
                    new Proportion(badsApproved, known.bads()),
                    new Proportion(badsApproved, goodsApproved + badsApproved),
                    known);
        });
    }
}
