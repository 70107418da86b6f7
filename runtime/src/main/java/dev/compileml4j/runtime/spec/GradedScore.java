package dev.compileml4j.runtime.spec;

import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.Unusual;
import java.util.List;

/** The one implementation of {@link Score}. Its constructor is kept out of the API, so that a field can be added. */
public record GradedScore(
        long rawMicro, long latentMicro, long latentInt, int bandIndex, String band, int pdPpm, Unusual unusual)
        implements Score {
    @Override
    public List<String> unseenCategories() {
        return unusual.unseen();
    }

    @Override
    public double pd() {
        return pdPpm / (double) Calibration.PPM;
    }
}
