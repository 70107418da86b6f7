package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.Score;
import java.util.List;

/** The one implementation of {@link Score}. Its constructor is kept out of the API, so that a field can be added. */
public record GradedScore(
        long rawMicro,
        long latentMicro,
        long latentInt,
        int bandIndex,
        String band,
        int pdPpm,
        List<String> unseenCategories)
        implements Score {
    public GradedScore {
        unseenCategories = List.copyOf(unseenCategories);
    }

    @Override
    public double pd() {
        return pdPpm / (double) Calibration.PPM;
    }
}
