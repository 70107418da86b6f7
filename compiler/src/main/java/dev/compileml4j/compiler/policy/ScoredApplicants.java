package dev.compileml4j.compiler.policy;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.scoring.scan.ScanDepth;
import dev.compileml4j.scoring.scan.ScanSummary;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.stats.read.RowWeights;
import dev.compileml4j.stats.read.WeightChoice;
import dev.compileml4j.stats.read.WeightColumn;
import java.math.BigDecimal;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A table of applicants, summed by {@code latent_int}. It holds nothing for a row. */
public final class ScoredApplicants {
    /** The just approved are the riskiest approved scores that hold at least this share of the approved. */
    private static final BigDecimal JUST_APPROVED = new BigDecimal("0.1");

    private final NavigableMap<Long, ApplicantSums> byScore = new TreeMap<>();
    private final int features;
    private final Optional<String> weightColumn;

    private ScoredApplicants(int features, Optional<String> weightColumn) {
        this.features = features;
        this.weightColumn = weightColumn;
    }

    public static ScoredApplicants read(
            Artifact artifact, TableSource source, WeightChoice choice, Consumer<Problem> warnings) {
        Optional<String> recorded =
                new RecordedProvenance(Artifacts.content(artifact).metadata()).latestWeightColumn();
        try (ScoredTable table = ScoredTable.open(
                Decider.of(artifact).withTopK(0), source, Runtime.getRuntime().availableProcessors())) {
            RowWeights weights = new RowWeights(
                    table.header(), choice, recorded, column -> table.numberColumn(column, Setting.WEIGHT_COLUMN));
            weights.warning().ifPresent(warnings);
            table.checkRows(weights::of);
            ScoredApplicants applicants =
                    new ScoredApplicants(artifact.featureNames().size(), weights.columnName());
            ScanSummary summary = table.forEach(ScanDepth.EXPLAIN, block -> applicants.add(block, weights));
            summary.requireSoundFeed();
            summary.notes().forEach(warnings);
            if (applicants.byScore.isEmpty()) {
                throw CompileCode.TOO_FEW_ROWS.refusal(source.toString(), "has no applicant with a weight above 0");
            }
            return applicants;
        }
    }

    private void add(ScoredBlock block, RowWeights weights) {
        for (int row = 0; row < block.size(); row++) {
            double weight = weights.of(block.records(), block.recordRow(row));
            if (weight > 0) {
                BigDecimal exact = WeightColumn.exactly(weight);
                byScore.computeIfAbsent(block.batch().latentInt(row), score -> new ApplicantSums(features))
                        .add(block.batch(), row, exact);
            }
        }
    }

    public Optional<String> weightColumn() {
        return weightColumn;
    }

    public long lowestScore() {
        return byScore.firstKey();
    }

    public long highestScore() {
        return byScore.lastKey();
    }

    public ApplicantSums all() {
        return between(0, Long.MAX_VALUE);
    }

    /** From one score, and below another. */
    public ApplicantSums between(long from, long below) {
        ApplicantSums sum = new ApplicantSums(features);
        byScore.subMap(from, below).values().forEach(sum::add);
        return sum;
    }

    /**
     * The score of an applicant that has the nearest share of all applicants below it, and the lower of two that are as
     * near. Some applicant is below it, unless all have one score.
     */
    public long scoreWithShareBelow(double share) {
        BigDecimal wanted = all().weight().multiply(new BigDecimal(ShortestDouble.toString(share)));
        BigDecimal below = BigDecimal.ZERO;
        long nearest = lowestScore();
        BigDecimal miss = null;
        for (Map.Entry<Long, ApplicantSums> score : byScore.entrySet()) {
            BigDecimal off = below.subtract(wanted).abs();
            if (below.signum() > 0 && (miss == null || off.compareTo(miss) < 0)) {
                nearest = score.getKey();
                miss = off;
            }
            below = below.add(score.getValue().weight());
        }
        return nearest;
    }

    /** The lowest score of those who were just approved. Some applicant must be approved. */
    public long justApprovedFrom(long referFrom) {
        BigDecimal lacking = between(0, referFrom).weight().multiply(JUST_APPROVED);
        long from = referFrom;
        while (lacking.signum() > 0) {
            Map.Entry<Long, ApplicantSums> next = Objects.requireNonNull(byScore.lowerEntry(from));
            from = next.getKey();
            lacking = lacking.subtract(next.getValue().weight());
        }
        return from;
    }
}
