package dev.compileml4j.runtime;

import dev.compileml4j.runtime.spec.Calibration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Score}. Its constructor is kept out of the API, so that a field can be added. */
record GradedScore(
        long rawMicro,
        long latentMicro,
        long latentInt,
        int bandIndex,
        String band,
        int pdPpm,
        OptionalLong points,
        Optional<Action> action,
        Unusual unusual)
        implements Score {
    @Override
    public List<String> unseenCategories() {
        return unusual.unseen();
    }

    /** Ignores which inputs were missing or out of range, so that a record's score equals that of its features. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GradedScore that
                && rawMicro == that.rawMicro
                && latentMicro == that.latentMicro
                && latentInt == that.latentInt
                && bandIndex == that.bandIndex
                && band.equals(that.band)
                && pdPpm == that.pdPpm
                && points.equals(that.points)
                && action.equals(that.action)
                && unusual.unseen().equals(that.unusual.unseen());
    }

    @Override
    public int hashCode() {
        return Objects.hash(rawMicro, band, pdPpm);
    }

    @Override
    public double pd() {
        return pdPpm / (double) Calibration.PPM;
    }
}
