package dev.compileml4j.governance.measure;

import static dev.compileml4j.runtime.spec.Calibration.PPM;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.stats.read.WeightColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;

/** The exact weighted sums of the scores, PDs and contributions of some rows. */
public final class ScoreSums {
    private final ArtifactContent content;
    private final ExactSum rawMicro = new ExactSum();
    private final ExactSum[] halfMicro;
    private final ExactSum pdPpm = new ExactSum();
    private final ExactSum weight = new ExactSum();
    private long rows;

    public ScoreSums(ArtifactContent content) {
        this.content = content;
        this.halfMicro = new ExactSum[content.features().count()];
        Arrays.setAll(halfMicro, feature -> new ExactSum());
    }

    /** The batch must hold explanations. */
    public void add(Batch batch, int row, double rowWeight) {
        add(batch.rawMicro(row), batch.pdPpm(row), feature -> batch.impactHalfMicro(row, feature), rowWeight);
    }

    /** A decision from anywhere, with its contributions by feature. */
    public void add(long rowRawMicro, int rowPdPpm, IntToLongFunction rowHalfMicro, double rowWeight) {
        if (rowWeight == 0) {
            return;
        }
        BigDecimal exact = WeightColumn.exactly(rowWeight);
        rows++;
        weight.add(1, exact);
        pdPpm.add(rowPdPpm, exact);
        rawMicro.add(rowRawMicro, exact);
        for (int feature = 0; feature < halfMicro.length; feature++) {
            halfMicro[feature].add(rowHalfMicro.applyAsLong(feature), exact);
        }
    }

    public void merge(ScoreSums other) {
        rows += other.rows;
        weight.add(other.weight);
        pdPpm.add(other.pdPpm);
        rawMicro.add(other.rawMicro);
        for (int feature = 0; feature < halfMicro.length; feature++) {
            halfMicro[feature].add(other.halfMicro[feature]);
        }
    }

    public long rows() {
        return rows;
    }

    /** The mean raw score, unclamped, on the display scale. */
    public double meanPoints() {
        return rawMicro.value().doubleValue() / weight.value().doubleValue() / content.ratio();
    }

    public double meanPd() {
        return pdPpm.value().doubleValue() / weight.value().doubleValue() / PPM;
    }

    /** These rows' mean less the other's. The baseline's score cancels, so the contributions explain the whole gap. */
    public ScoreGap minus(ScoreSums other) {
        BigInteger denominator =
                whole(weight).multiply(other.whole(other.weight)).multiply(BigInteger.TWO);
        double perPoint = denominator.doubleValue() * content.ratio();
        BigInteger total = crossDifference(rawMicro, other, other.rawMicro).multiply(BigInteger.TWO);
        BigInteger residual = total;
        Features features = content.features();
        FeatureWords words = new FeatureWords(features);
        List<ScoreGap.Part> parts = new ArrayList<>();
        for (int feature = 0; feature < halfMicro.length; feature++) {
            BigInteger part = crossDifference(halfMicro[feature], other, other.halfMicro[feature]);
            parts.add(new ScoreGap.Part(words.column(feature), features.label(feature), amount(part, perPoint)));
            residual = residual.subtract(part);
        }
        parts.sort(Comparator.comparing(part -> part.amount().microNumerator().abs(), Comparator.reverseOrder()));
        return new ScoreGap(amount(total, perPoint), List.copyOf(parts), amount(residual, perPoint), denominator);
    }

    private BigInteger crossDifference(ExactSum ours, ScoreSums other, ExactSum theirs) {
        return whole(ours)
                .multiply(other.whole(other.weight))
                .subtract(other.whole(theirs).multiply(whole(weight)));
    }

    /** One of these rows' sums, with their weights multiplied by the power of ten that makes them all whole. */
    private BigInteger whole(ExactSum sum) {
        return sum.value().movePointRight(weight.value().scale()).toBigIntegerExact();
    }

    private static ScoreGap.Amount amount(BigInteger numerator, double perPoint) {
        return new ScoreGap.Amount(numerator.doubleValue() / perPoint, numerator);
    }
}
