package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.calibration.OddsLine;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.design.PointsScale;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.stats.sample.Sampling;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Optional;

/** From a model's own log-odds to the lender's points, by way of the outcomes. */
public record PointsLine(PointsScale stated, OddsLine calibrated) {
    /** Where the latent cannot be the scale less the points, the offset is still a round number. */
    private static final int OFFSET_STEP = 100;

    /**
     * Points that were fixed by hand keep their size, so then only the level is fitted. Without outcomes, nothing is.
     *
     * @param logOdds by training row
     */
    public static PointsLine fit(PointsScale stated, double[] logOdds, CompileInputs inputs) {
        double[] weights = inputs.table().weights();
        Sampling sampling = inputs.table().sampling();
        OddsLine line = inputs.table()
                .flags()
                .map(flags -> inputs.design().fixesPoints()
                        ? OddsLine.fitIntercept(logOdds, flags, weights, sampling)
                        : OddsLine.fit(logOdds, flags, weights, sampling))
                .orElse(OddsLine.IDENTITY);
        return new PointsLine(stated, line);
    }

    double points(double logOdds) {
        return stated.base() - (calibrated.at(logOdds) + StrictMath.log(stated.odds())) / stated.logOddsPerPoint();
    }

    /** The points that one unit of the model's log-odds takes away. */
    double pointsPerLogOdds() {
        return calibrated.slope() / stated.logOddsPerPoint();
    }

    /** Fits these log-odds in, with room for new rows to go further. */
    public LatentMap covering(DoubleSummaryStatistics logOdds) {
        double room = LatentMap.headroom(calibrated.slope() * (logOdds.getMax() - logOdds.getMin()))
                / stated.logOddsPerPoint();
        return between(points(logOdds.getMax()) - room, points(logOdds.getMin()) + room);
    }

    /** The smallest scale that holds these points. Where it can, it runs from 0 points up, whatever the model. */
    LatentMap between(double fewestPoints, double mostPoints) {
        double low = OFFSET_STEP * Math.floor(fewestPoints / OFFSET_STEP);
        double high = OFFSET_STEP * Math.ceil(mostPoints / OFFSET_STEP);
        double width = LatentMap.SCALE * Math.max(1, Math.ceil((high - low) / LatentMap.SCALE));
        if (!(width <= LatentMap.MAX_SCALE && Math.abs(high) <= LatentMap.MAX_SCALE)) {
            throw new CompileRefusal(CompileCode.POINTS_OUT_OF_RANGE.of(String.format(
                    Locale.ROOT,
                    "The model's points would run from %,.0f to %,.0f, and an artifact holds at most %,d.",
                    fewestPoints,
                    mostPoints,
                    LatentMap.MAX_SCALE)));
        }
        double middling = high + OFFSET_STEP * Math.floor((width - (high - low)) / 2 / OFFSET_STEP);
        long offset = (long) (low >= 0 && high <= width ? width : middling);
        return new LatentMap(
                true,
                (offset - points(0)) / width,
                pointsPerLogOdds() / width,
                (int) width,
                Optional.of(new Points(offset, stated.base(), stated.odds(), stated.pdo(), true)));
    }
}
