package dev.compileml4j.governance.recourse;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Points;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.List;
import java.util.Optional;

/**
 * What a changed record must reach.
 *
 * @param cutoff the lowest {@code latent_int} that falls short
 * @param name such as "approval"; empty where the user gave a bare cutoff
 */
public record RecourseTarget(long cutoff, Optional<String> name) {
    static RecourseTarget approval(ArtifactContent content) {
        PolicyRules policy = content.policy()
                .orElseThrow(
                        () -> new SettingException(Sentence.of("the artifact has no policy, so say what to reach with ")
                                .then(Setting.BAND)
                                .then(" or ")
                                .then(Setting.CUTOFF)));
        return new RecourseTarget(policy.referFrom(), Optional.of("approval"));
    }

    /** That band or a safer one. */
    static RecourseTarget band(ArtifactContent content, String name) {
        List<String> labels = content.bands().labels();
        List<String> alike = labels.stream()
                .filter(label -> Header.fold(label).equals(Header.fold(name)))
                .toList();
        int band = labels.indexOf(alike.size() == 1 ? alike.get(0) : name);
        if (band < 0) {
            throw new SettingException(Sentence.of(Setting.BAND)
                    .then(": the artifact has no band " + Records.quote(name) + ". Its bands are "
                            + Records.quote(labels)));
        }
        List<Long> cutoffs = content.bands().cutoffsInt();
        return new RecourseTarget(
                band < cutoffs.size() ? cutoffs.get(band) : content.scale() + 1,
                Optional.of("band " + labels.get(band) + (band > 0 ? " or safer" : "")));
    }

    static RecourseTarget under(ArtifactContent content, long cutoff) {
        requireWithin(Setting.CUTOFF, cutoff, 1, content.scale());
        return new RecourseTarget(cutoff, Optional.empty());
    }

    /** These points or more. */
    static RecourseTarget points(ArtifactContent content, long points) {
        Points scale = content.points()
                .orElseThrow(() -> new SettingException(Sentence.of("the artifact has no points, so give ")
                        .then(Setting.CUTOFF)
                        .then(" in place of ")
                        .then(Setting.CUTOFF_POINTS)));
        requireWithin(Setting.CUTOFF_POINTS, points, scale.of(content.scale() - 1), scale.of(0));
        return new RecourseTarget(scale.offset() - points + 1, Optional.empty());
    }

    private static void requireWithin(Setting setting, long value, long least, long greatest) {
        if (value < least || value > greatest) {
            throw new SettingException(
                    Sentence.of(setting).then(" must be from " + least + " to " + greatest + ", not " + value));
        }
    }

    boolean isReachedBy(Score score) {
        return score.latentInt() < cutoff;
    }

    /** For a cutoff from 1 to the scale. Half a unit rounds up, and so falls short. */
    long highestRawMicro(long ratio) {
        return cutoff * ratio - ratio / 2 - 1;
    }
}
