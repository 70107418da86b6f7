package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What is lost on a bad row.
 *
 * @param lossGivenDefault the share of its exposure that a bad row loses; all of it, if empty
 */
public record CutoffSettings(Optional<String> exposureColumn, OptionalDouble lossGivenDefault) {

    public static final CutoffSettings DEFAULTS = new CutoffSettings(Optional.empty(), OptionalDouble.empty());

    public CutoffSettings withExposureColumn(String column) {
        return new CutoffSettings(Optional.of(column), lossGivenDefault);
    }

    public CutoffSettings withLossGivenDefault(double share) {
        if (!(share > 0 && share <= 1)) {
            throw new SettingException(Sentence.of(Setting.LGD)
                    .then(" must be above 0 and at most 1. It is a share of the exposure, so 45% is 0.45"));
        }
        return new CutoffSettings(exposureColumn, OptionalDouble.of(share));
    }

    /** Refuses a loss given default that would be ignored. */
    public CutoffSettings checked() {
        if (lossGivenDefault.isPresent() && exposureColumn.isEmpty()) {
            throw new SettingException(Sentence.of(Setting.LGD).then(" needs ").then(Setting.EXPOSURE_COLUMN));
        }
        return this;
    }
}
