package dev.compileml4j.governance.compare;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.runtime.Artifact;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Whom a challenger is compared with on a table, and where.
 *
 * @param higherIsSafer of the champion's column; empty to infer it
 * @param gapCodes the numbers that mean no score in that column
 * @param cutoff on the champion's own scale
 */
public record ComparisonSettings(
        Optional<Artifact> champion,
        Optional<String> championColumn,
        Optional<Boolean> higherIsSafer,
        List<Double> gapCodes,
        Optional<String> segmentColumn,
        OptionalDouble approvalRate,
        OptionalDouble cutoff) {

    public ComparisonSettings {
        gapCodes = gapCodes.stream().map(code -> code + 0.0).toList();
        refuseIf(
                champion.isPresent() == championColumn.isPresent(),
                Sentence.of("give one champion: an artifact, or ").then(Setting.CHAMPION_COLUMN));
        refuseIf(
                championColumn.isEmpty() && higherIsSafer.isPresent(),
                Sentence.of(Setting.CHAMPION_HIGHER).then(" needs ").then(Setting.CHAMPION_COLUMN));
        refuseIf(
                championColumn.isEmpty() && !gapCodes.isEmpty(),
                Sentence.of(Setting.CHAMPION_MISSING).then(" needs ").then(Setting.CHAMPION_COLUMN));
        refuseIf(
                approvalRate.isPresent() && cutoff.isPresent(),
                Sentence.of("give ")
                        .then(Setting.APPROVAL_RATE)
                        .then(" or ")
                        .then(Setting.CUTOFF)
                        .then(", not both"));
        refuseIf(
                approvalRate.stream().anyMatch(rate -> !(rate > 0 && rate < 1)),
                Sentence.of(Setting.APPROVAL_RATE).then(" must be above 0 and below 1"));
        refuseIf(
                cutoff.stream().anyMatch(score -> !Double.isFinite(score)),
                Sentence.of(Setting.CUTOFF).then(" must be a finite number"));
    }

    private static void refuseIf(boolean wrong, Sentence why) {
        if (wrong) {
            throw new SettingException(why);
        }
    }
}
