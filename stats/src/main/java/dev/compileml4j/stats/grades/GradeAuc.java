package dev.compileml4j.stats.grades;

import dev.compileml4j.stats.inference.WeightSum;
import dev.compileml4j.stats.ranking.Discrimination;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * Section 2.5.4.1 and annex 3.1: the AUC of the grades, with a tie as half.
 *
 * @param standardError DeLong's; undefined with fewer than two rows of a class
 */
public record GradeAuc(double auc, double standardError) {
    /** The grades run from the safest to the riskiest. */
    public static GradeAuc of(List<WeightSum> bad, List<WeightSum> good) {
        double auc = Discrimination.ofGroups(weights(bad), weights(good)).auc();
        return new GradeAuc(auc, Math.sqrt(variance(bad, good, auc) + variance(good, bad, 1 - auc)));
    }

    private static double[] weights(List<WeightSum> byGrade) {
        return byGrade.stream().mapToDouble(WeightSum::weight).toArray();
    }

    /** Of the mean share of the other class that lies below a row of this one. */
    private static double variance(List<WeightSum> own, List<WeightSum> other, double mean) {
        WeightSum all = own.stream().reduce(WeightSum.NONE, WeightSum::plus);
        double others = DoubleStream.of(weights(other)).sum();
        double below = 0;
        double squares = 0;
        for (int grade = 0; grade < own.size(); grade++) {
            double off = (below + other.get(grade).weight() / 2) / others - mean;
            squares += own.get(grade).squaredWeight() * off * off;
            below += other.get(grade).weight();
        }
        return all.rows() < 2 ? Double.NaN : squares / all.weight() / all.weight() * all.rows() / (all.rows() - 1.0);
    }

    /** Small when the AUC has fallen since development. */
    public double pValueAgainst(double developmentAuc) {
        return standardError > 0 && !Double.isNaN(developmentAuc)
                ? NormalDistribution.of(0, 1).survivalProbability((developmentAuc - auc) / standardError)
                : Double.NaN;
    }
}
