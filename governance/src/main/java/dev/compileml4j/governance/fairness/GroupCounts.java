package dev.compileml4j.governance.fairness;

import dev.compileml4j.governance.measure.ActionRates;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.measure.FeatureWords;
import dev.compileml4j.governance.measure.ScoreSums;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import dev.compileml4j.stats.inference.Proportion;
import dev.compileml4j.stats.outcomes.OutcomeCounts;
import dev.compileml4j.stats.outcomes.OutcomeTable;
import dev.compileml4j.stats.read.RowOutcome;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The counts and sums of one group. */
final class GroupCounts {
    private static final int APPROVED = 0;
    private static final int DECLINED = 1;

    final String name;

    /** Whether its rows have an empty cell or a missing marker, or are a pool of rare labels. */
    final boolean unknown;

    private final ArtifactContent content;
    private final ApprovalLine line;
    private final long nearPoints;
    private final ScoreSums sums;
    private final BandCounts bands;
    private final OutcomeTable outcomesByDecision = new OutcomeTable(2);
    private final long[] reasonGiven;
    private final long[] reasonFirst;
    private final NoticeCounts notices = new NoticeCounts();
    private long approved;
    private long declined;
    private long justApproved;
    private long justDeclined;

    GroupCounts(String name, boolean unknown, ArtifactContent content, ApprovalLine line, long nearPoints) {
        this.name = name;
        this.unknown = unknown;
        this.content = content;
        this.line = line;
        this.nearPoints = nearPoints;
        this.sums = new ScoreSums(content);
        this.bands = new BandCounts(content.bands().labels());
        this.reasonGiven = new long[content.features().count()];
        this.reasonFirst = new long[content.features().count()];
    }

    void add(Batch batch, int row, RowOutcome outcome) {
        sums.add(batch, row, 1);
        bands.add(batch.bandIndex(row), batch.pdPpm(row), outcome, 1);
        long score = batch.latentInt(row);
        if (line.approves(score)) {
            approved++;
            justApproved += line.referFrom() - score <= nearPoints ? 1 : 0;
        } else {
            declined += line.declines(score) ? 1 : 0;
            justDeclined += score - line.referFrom() < nearPoints ? 1 : 0;
            addReasons(batch, row);
            if (line.fromPolicy()) {
                notices.add(batch, row);
            }
        }
        if (outcome != RowOutcome.UNKNOWN) {
            outcomesByDecision.add(line.approves(score) ? APPROVED : DECLINED, outcome.flag(), 1);
        }
    }

    void merge(GroupCounts other) {
        sums.merge(other.sums);
        bands.merge(other.bands);
        outcomesByDecision.merge(other.outcomesByDecision);
        Arrays.setAll(reasonGiven, feature -> reasonGiven[feature] + other.reasonGiven[feature]);
        Arrays.setAll(reasonFirst, feature -> reasonFirst[feature] + other.reasonFirst[feature]);
        notices.merge(other.notices);
        approved += other.approved;
        declined += other.declined;
        justApproved += other.justApproved;
        justDeclined += other.justDeclined;
    }

    private void addReasons(Batch batch, int row) {
        for (int rank = 0; batch.adverseFeature(row, rank) != Batch.NO_REASON; rank++) {
            int feature = batch.adverseFeature(row, rank);
            reasonGiven[feature]++;
            reasonFirst[feature] += rank == 0 ? 1 : 0;
        }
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

    Group against(GroupCounts reference) {
        Optional<GroupCounts> other = Optional.of(reference).filter(group -> !group.equals(this));
        return new Group(
                name,
                sums.meanPoints(),
                sums.meanPd(),
                ActionRates.of(approved, declined, rows()),
                other.flatMap(group -> approvals().ratioTo(group.approvals())),
                other.map(group -> sums.minus(group.sums)),
                new Proportion(justApproved, rows()),
                new Proportion(justDeclined, rows()),
                reasons(),
                notices.outOf(rows() - approved),
                outcomes());
    }

    private List<Group.Reason> reasons() {
        List<ReasonText> texts = content.reasonTexts();
        FeatureWords words = new FeatureWords(content.features());
        long notApproved = rows() - approved;
        return IntStream.range(0, reasonGiven.length)
                .filter(feature -> reasonGiven[feature] > 0)
                .mapToObj(feature -> new Group.Reason(
                        words.column(feature),
                        content.features().label(feature),
                        texts.get(feature).adverseCode(),
                        new Proportion(reasonGiven[feature], notApproved),
                        new Proportion(reasonFirst[feature], notApproved)))
                .sorted(Comparator.comparingLong(reason -> -reason.given().count()))
                .toList();
    }

    private Optional<Group.ErrorRates> outcomes() {
        OutcomeCounts approvedRows = outcomesByDecision.cell(APPROVED);
        OutcomeCounts declinedRows = outcomesByDecision.cell(DECLINED);
        return bands.calibration()
                .map(known -> new Group.ErrorRates(
                        new Proportion(declinedRows.rows() - declinedRows.bads(), known.rows() - known.bads()),
                        new Proportion(approvedRows.bads(), known.bads()),
                        new Proportion(approvedRows.bads(), approvedRows.rows()),
                        known));
    }
}
