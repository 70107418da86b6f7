package dev.compileml4j.governance.measure;

import static dev.compileml4j.runtime.spec.Calibration.PPM;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The exact sums of the scores, PDs and contributions of some rows. */
public final class ScoreSums {
    private final ArtifactContent content;
    private final ExactSum rawMicro = new ExactSum();
    private final ExactSum[] halfMicro;
    private long pdPpm;
    private long rows;

    public ScoreSums(ArtifactContent content) {
        this.content = content;
        this.halfMicro = new ExactSum[content.features().count()];
        Arrays.setAll(halfMicro, feature -> new ExactSum());
    }

    /** The batch must hold explanations. */
    public void add(Batch batch, int row) {
        rows++;
        pdPpm += batch.pdPpm(row);
        rawMicro.add(batch.rawMicro(row));
        for (int feature = 0; feature < halfMicro.length; feature++) {
            halfMicro[feature].add(batch.impactHalfMicro(row, feature));
        }
    }

    public void merge(ScoreSums other) {
        rows += other.rows;
        pdPpm += other.pdPpm;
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
        return rawMicro.value().doubleValue() / rows / content.ratio();
    }

    public double meanPd() {
        return pdPpm / (double) rows / PPM;
    }

    /** These rows' mean less the other's. The baseline's score cancels, so the contributions explain the whole gap. */
    public ScoreGap minus(ScoreSums other) {
        BigInteger denominator = BigInteger.valueOf(2 * rows).multiply(BigInteger.valueOf(other.rows));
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
        return ours.value()
                .multiply(BigInteger.valueOf(other.rows))
                .subtract(theirs.value().multiply(BigInteger.valueOf(rows)));
    }

    private static ScoreGap.Amount amount(BigInteger numerator, double perPoint) {
        return new ScoreGap.Amount(numerator.doubleValue() / perPoint, numerator);
    }
}
