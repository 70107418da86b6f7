package dev.compileml4j.governance.validate;

/** The thresholds of the checks. The public {@code Limit} has a constant for each, and says what it means. */
public record GateLimits(
        double significance,
        double maxDifferingShare,
        double minRankAgreement,
        double minRetention,
        double maxTieShare,
        double maxGiniLoss,
        double maxRateFall,
        double maxChurn,
        double maxPsi,
        double noise,
        double minJaccard,
        double minGini,
        double maxGiniDrop,
        double maxRoughGiniDrop,
        double maxChampionGap,
        double maxOddsRatio,
        double maxBandOddsRatio,
        double maxMisplacedBads) {}
