package dev.compileml4j.governance.change;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import java.util.Optional;

/**
 * What an artifact's raw score is worth in a unit that two artifacts share.
 *
 * @param logOdds whether the unit is log-odds, or else thousandths of the latent range
 * @param atZero the worth of a raw score of 0
 * @param pointsPerMicro negative for a lender's points, which are higher for safer
 */
public record RawUnit(boolean logOdds, double atZero, double perMicro, double pointsPerMicro) {
    /**
     * In which to read tables. Two cards of points are read on their stated scales, so that equal points are equal log-odds: each fit
     * is stretched a little to reach its scale.
     */
    public static RawUnit of(ArtifactContent content, ArtifactContent other) {
        if (content.points().isEmpty() || other.points().isEmpty()) {
            return ofMaps(content, other);
        }
        Points scale = content.points().get();
        double perPoint = StrictMath.log(2) / scale.pdo();
        double atZero = (double) (scale.base() - scale.offset()) * perPoint - StrictMath.log(scale.odds());
        return new RawUnit(true, atZero, perPoint / (double) content.ratio(), -1.0 / (double) content.ratio());
    }

    /** In the model's own log-odds, if both artifacts record how theirs became the latent. */
    static RawUnit ofMaps(ArtifactContent content, ArtifactContent other) {
        double microScale = (double) content.model().microScale();
        double points = (content.points().isPresent() ? -1.0 : 1.0) / (double) content.ratio();
        return logitMap(other)
                .flatMap(both -> logitMap(content))
                .map(map -> new RawUnit(true, map.margin(0), 1 / map.slope() / microScale, points))
                .orElse(new RawUnit(false, 0, LatentMap.SCALE / microScale, points));
    }

    static Optional<LatentMap> logitMap(ArtifactContent content) {
        return new RecordedProvenance(content.metadata()).latentMap().filter(map -> map.logOdds() && map.slope() > 0);
    }

    public String name() {
        return logOdds ? "log-odds" : "thousandths of the latent range";
    }

    double of(long rawMicro) {
        return atZero + perMicro * (double) rawMicro;
    }

    public double inPoints(double amount) {
        return amount / perMicro * pointsPerMicro + 0.0;
    }
}
