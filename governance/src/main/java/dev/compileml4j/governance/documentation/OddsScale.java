package dev.compileml4j.governance.documentation;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;

/**
 * The points that double the odds, and whether that is true of the PDs. It is only if the PD table is the formula of a
 * points scale: a table that was fitted to outcomes, at first or since, follows no scale.
 */
public record OddsScale(double pointsToDouble, boolean holdsForPd, String sentence) {
    private static final MathContext DIGITS = new MathContext(4);

    /** Empty if the score is not known to be a scale of log-odds. */
    static Optional<OddsScale> of(ArtifactContent content, RecordedProvenance recorded) {
        return content.points()
                .map(OddsScale::stated)
                .or(() -> recorded.latentMap()
                        .filter(map -> map.logOdds() && map.slope() > 0)
                        .map(LatentMap::pointsToDoubleOdds)
                        .filter(Double::isFinite)
                        .map(points -> ofScore(points, recorded.wasRecalibrated())));
    }

    private static OddsScale stated(Points points) {
        String scale = points.statedScale();
        return new OddsScale(
                points.pdo(),
                points.pdOnScale(),
                points.pdOnScale()
                        ? "The PDs follow the scale of " + scale + "."
                        : "Since recalibration, the PDs no longer follow the scale of " + scale + ".");
    }

    private static OddsScale ofScore(double points, boolean recalibrated) {
        String number =
                new BigDecimal(points).round(DIGITS).stripTrailingZeros().toPlainString();
        return new OddsScale(
                points,
                false,
                (recalibrated ? "Since recalibration, the PDs follow" : "The PDs follow")
                        + " their own table, and no fixed scale. Before any calibration, " + number
                        + " points doubled the model’s odds.");
    }
}
