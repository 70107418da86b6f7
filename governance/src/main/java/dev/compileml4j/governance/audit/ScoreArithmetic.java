package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Rounding;
import java.util.Collections;
import java.util.List;

/** Derives the latent, the band and the PD from a logged raw score. An audit that used the runtime's own steps would trust them. */
public final class ScoreArithmetic {
    private ScoreArithmetic() {}

    public static Score grade(Artifact artifact, long rawMicro) {
        ArtifactContent content = Artifacts.content(artifact);
        long latentMicro = Math.max(0, Math.min(content.model().microScale(), rawMicro));
        long latentInt = Rounding.divRha(latentMicro, content.ratio());
        int band = countAtMost(content.bands().cutoffsInt(), latentInt);
        int pdPpm = (int) pdPpm(content.calibrationOrIdentity(), latentMicro);
        return Artifacts.internals(artifact).score(rawMicro, latentMicro, latentInt, band, pdPpm);
    }

    private static long pdPpm(Calibration table, long latentMicro) {
        List<Long> knots = table.fMicro();
        int high = countAtMost(knots, latentMicro);
        int low = Math.max(0, high - 1);
        long atLow = table.pdPpm().get(low);
        if (high == 0 || high == knots.size() || table.mode() == Calibration.Mode.STEP) {
            return atLow;
        }
        long rise = (table.pdPpm().get(high) - atLow) * (latentMicro - knots.get(low));
        return atLow + Rounding.divRha(rise, knots.get(high) - knots.get(low));
    }

    private static int countAtMost(List<Long> ascending, long value) {
        int found = Collections.binarySearch(ascending, value);
        return found < 0 ? -found - 1 : found + 1;
    }
}
