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
import dev.compileml4j.stats.read.RowOutcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The weighted counts and sums of one group. */
final class GroupCounts {
    private enum Rate {
        APPROVED,
        REFERRED,
        DECLINED,
        JUST_APPROVED,
        JUST_DECLINED,
        GOODS_DECLINED,
        BADS_APPROVED,
        BAD_AMONG_APPROVED
    }

    final String name;

    /** Whether its rows have an empty cell, a missing marker or a special code, or are a pool of rare labels. */
    final boolean unknown;

    private final ArtifactContent content;
    private final ApprovalLine line;
    private final long nearPoints;
    private final ScoreSums sums;
    private final BandCounts bands;
    private final ReasonCounts<Integer> reasons = new ReasonCounts<>();
    private final ReasonCounts<String> notices = new ReasonCounts<>();
    private final Map<Rate, WeightedShare> shares = new EnumMap<>(Rate.class);

    GroupCounts(String name, boolean unknown, ArtifactContent content, ApprovalLine line, long nearPoints) {
        this.name = name;
        this.unknown = unknown;
        this.content = content;
        this.line = line;
        this.nearPoints = nearPoints;
        this.sums = new ScoreSums(content);
        this.bands = new BandCounts(content.bands().labels());
    }

    private WeightedShare share(Rate rate) {
        return shares.computeIfAbsent(rate, unused -> new WeightedShare());
    }

    private Proportion of(Rate rate) {
        return share(rate).proportion();
    }

    void add(Batch batch, int row, RowOutcome outcome, double weight) {
        sums.add(batch, row, weight);
        bands.add(batch.bandIndex(row), batch.pdPpm(row), outcome, weight);
        long score = batch.latentInt(row);
        boolean approved = line.approves(score);
        share(Rate.APPROVED).add(approved, weight);
        share(Rate.REFERRED).add(!approved && !line.declines(score), weight);
        share(Rate.DECLINED).add(line.declines(score), weight);
        share(Rate.JUST_APPROVED).add(approved && line.referFrom() - score <= nearPoints, weight);
        share(Rate.JUST_DECLINED).add(!approved && score - line.referFrom() < nearPoints, weight);
        if (!approved) {
            addReasons(batch, row, weight);
        }
        if (outcome == RowOutcome.BAD) {
            share(Rate.BADS_APPROVED).add(approved, weight);
        } else if (outcome != RowOutcome.UNKNOWN) {
            share(Rate.GOODS_DECLINED).add(!approved, weight);
        }
        if (approved && outcome != RowOutcome.UNKNOWN) {
            share(Rate.BAD_AMONG_APPROVED).add(outcome == RowOutcome.BAD, weight);
        }
    }

    private void addReasons(Batch batch, int row, double weight) {
        List<Integer> features = new ArrayList<>();
        while (batch.adverseFeature(row, features.size()) != Batch.NO_REASON) {
            features.add(batch.adverseFeature(row, features.size()));
        }
        reasons.add(features, weight);
        if (line.fromPolicy()) {
            notices.add(
                    IntStream.range(0, batch.noticeSize(row))
                            .mapToObj(rank -> batch.noticeCode(row, rank))
                            .toList(),
                    weight);
        }
    }

    void merge(GroupCounts other) {
        sums.merge(other.sums);
        bands.merge(other.bands);
        reasons.merge(other.reasons);
        notices.merge(other.notices);
        other.shares.forEach((rate, theirs) -> share(rate).merge(theirs));
    }

    long rows() {
        return sums.rows();
    }

    double approvalRate() {
        return share(Rate.APPROVED).weight() / bands.total().weight();
    }

    Group against(GroupCounts reference) {
        Optional<GroupCounts> other = Optional.of(reference).filter(group -> !group.equals(this));
        return new Group(
                name,
                sums.meanPoints(),
                sums.meanPd(),
                new ActionRates(of(Rate.APPROVED), of(Rate.REFERRED), of(Rate.DECLINED)),
                other.flatMap(group -> of(Rate.APPROVED).ratioTo(group.of(Rate.APPROVED))),
                other.map(group -> sums.minus(group.sums)),
                of(Rate.JUST_APPROVED),
                of(Rate.JUST_DECLINED),
                reasons(),
                notices.mostGivenFirst(Group.NoticeCode::new),
                bands.calibration()
                        .map(known -> new Group.ErrorRates(
                                of(Rate.GOODS_DECLINED), of(Rate.BADS_APPROVED), of(Rate.BAD_AMONG_APPROVED), known)));
    }

    private List<Group.Reason> reasons() {
        List<ReasonText> texts = content.reasonTexts();
        FeatureWords words = new FeatureWords(content.features());
        return reasons.mostGivenFirst((feature, given, first) -> new Group.Reason(
                words.column(feature),
                content.features().label(feature),
                texts.get(feature).adverseCode(),
                given,
                first));
    }
}
