package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * A long PD table that rises in equal steps, as that of a points scale does, with an entry for each step. An engine that
 * compiles its queries takes far longer over a CASE with a branch for each.
 *
 * @param ppm at each multiple of {@code stepMicro}
 */
record PdLookup(long stepMicro, List<Long> ppm) {
    private static final int FEWEST_KNOTS = 100;
    private static final int MOST_STEPS = 20_000;

    static Optional<PdLookup> of(ArtifactContent content) {
        Calibration table = content.calibrationOrIdentity();
        List<Long> knots = table.fMicro();
        if (knots.size() < FEWEST_KNOTS || table.mode() != Calibration.Mode.LINEAR) {
            return Optional.empty();
        }
        List<Long> risingWidths = new ArrayList<>();
        for (int high = 1; high < knots.size(); high++) {
            if (table.pdPpm().get(high) > table.pdPpm().get(high - 1)) {
                risingWidths.add(knots.get(high) - knots.get(high - 1));
            }
        }
        long top = content.model().microScale();
        return risingWidths.stream()
                .findFirst()
                .filter(step -> risingWidths.stream().allMatch(step::equals))
                .filter(step -> knots.stream().allMatch(knot -> knot % step == 0))
                .filter(step -> top % step == 0 && top / step <= MOST_STEPS)
                .map(step -> new PdLookup(step, atEachStep(table, step, top)));
    }

    /** Each step is at a knot, or on a flat stretch. */
    private static List<Long> atEachStep(Calibration table, long stepMicro, long topMicro) {
        return LongStream.rangeClosed(0, topMicro / stepMicro)
                .mapToInt(step -> Collections.binarySearch(table.fMicro(), step * stepMicro))
                .mapToObj(found -> table.pdPpm().get(found >= 0 ? found : Math.max(0, -found - 2)))
                .toList();
    }

    /** From each entry to the next, and 0 from the last. */
    List<Long> risesPpm() {
        List<Long> rises = new ArrayList<>();
        for (int step = 0; step < ppm.size(); step++) {
            rises.add(ppm.get(Math.min(step + 1, ppm.size() - 1)) - ppm.get(step));
        }
        return rises;
    }
}
