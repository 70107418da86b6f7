package dev.compileml4j.compiler.policy;

import dev.compileml4j.runtime.Batch;
import dev.compileml4j.runtime.spec.Calibration;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/** Weighted sums over some applicants. They are exact, so the order of the rows cannot change a hash. */
public final class ApplicantSums {
    private long rows;
    private BigDecimal weight = BigDecimal.ZERO;
    private BigDecimal pdPpm = BigDecimal.ZERO;
    private final BigDecimal[] halfMicro;

    /** It sums the contributions of this many features. */
    ApplicantSums(int features) {
        halfMicro = new BigDecimal[features];
        Arrays.fill(halfMicro, BigDecimal.ZERO);
    }

    void add(Batch batch, int row, BigDecimal rowWeight) {
        rows++;
        weight = weight.add(rowWeight);
        pdPpm = pdPpm.add(rowWeight.multiply(BigDecimal.valueOf(batch.pdPpm(row))));
        for (int feature = 0; feature < halfMicro.length; feature++) {
            halfMicro[feature] =
                    halfMicro[feature].add(rowWeight.multiply(BigDecimal.valueOf(batch.impactHalfMicro(row, feature))));
        }
    }

    void add(ApplicantSums other) {
        rows += other.rows;
        weight = weight.add(other.weight);
        pdPpm = pdPpm.add(other.pdPpm);
        Arrays.setAll(halfMicro, feature -> halfMicro[feature].add(other.halfMicro[feature]));
    }

    public long rows() {
        return rows;
    }

    BigDecimal weight() {
        return weight;
    }

    public double shareOf(ApplicantSums all) {
        return weight.divide(all.weight, MathContext.DECIMAL64).doubleValue();
    }

    /** NaN without rows. */
    public double meanPd() {
        return rows == 0
                ? Double.NaN
                : pdPpm.divide(weight, MathContext.DECIMAL64).doubleValue() / Calibration.PPM;
    }

    /** The mean contribution of these features together, rounded half away from zero. */
    public long meanHalfMicro(List<Integer> features) {
        return features.stream()
                .map(feature -> halfMicro[feature])
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(weight, 0, RoundingMode.HALF_UP)
                .longValueExact();
    }
}
