package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What each row weighs, and what is lost on it.
 *
 * @param weightColumn if empty, the one that the artifact records is used where the table has it
 * @param lossGivenDefault the share of its exposure that a bad row loses; all of it, if empty
 */
public record CutoffSettings(
        Optional<String> weightColumn, Optional<String> exposureColumn, OptionalDouble lossGivenDefault) {

    public static final CutoffSettings DEFAULTS =
            new CutoffSettings(Optional.empty(), Optional.empty(), OptionalDouble.empty());

    public CutoffSettings withWeightColumn(String column) {
        return new CutoffSettings(Optional.of(column), exposureColumn, lossGivenDefault);
    }

    public CutoffSettings withExposureColumn(String column) {
        return new CutoffSettings(weightColumn, Optional.of(column), lossGivenDefault);
    }

    public CutoffSettings withLossGivenDefault(double share) {
        if (!(share > 0 && share <= 1)) {
            throw new SettingException(Sentence.of(Setting.LGD)
                    .then(" must be above 0 and at most 1. It is a share of the exposure, so 45% is 0.45"));
        }
        return new CutoffSettings(weightColumn, exposureColumn, OptionalDouble.of(share));
    }

    /** Refuses a loss given default that would be ignored. */
    public CutoffSettings checked() {
        if (lossGivenDefault.isPresent() && exposureColumn.isEmpty()) {
            throw new SettingException(Sentence.of(Setting.LGD).then(" needs ").then(Setting.EXPOSURE_COLUMN));
        }
        return this;
    }
}
