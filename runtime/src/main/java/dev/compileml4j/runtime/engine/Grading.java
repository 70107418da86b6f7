package dev.compileml4j.runtime.engine;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import java.util.List;

/** From a raw score to the latent, the band and the probability of default. */
public final class Grading {
    /** A stretch of the calibration table; those before the first knot and after the last are flat. */
    private record Segment(long fromMicro, long fromPpm, long risePpm, Divisor width) {
        static Segment flat(long ppm) {
            return new Segment(0, ppm, 0, new Divisor(1));
        }

        int ppm(long latentMicro) {
            return (int) (fromPpm + width.divRhaSize(risePpm * (latentMicro - fromMicro)));
        }
    }

    private final long microScale;
    private final Divisor ratio;
    private final EdgeIndex cutoffs;
    private final EdgeIndex knots;
    private final Segment[] segments;

    public Grading(ArtifactContent content) {
        Calibration table = content.calibrationOrIdentity();
        microScale = content.model().microScale();
        ratio = new Divisor(content.ratio());
        cutoffs = new EdgeIndex(content.bands().cutoffsInt(), content.scale());
        knots = new EdgeIndex(table.fMicro(), microScale);
        segments = segments(table);
    }

    private static Segment[] segments(Calibration table) {
        List<Long> micro = table.fMicro();
        List<Long> ppm = table.pdPpm();
        Segment[] segments = new Segment[micro.size() + 1];
        segments[0] = Segment.flat(ppm.get(0));
        for (int lo = 0; lo < micro.size(); lo++) {
            int hi = lo + 1;
            segments[hi] = hi == micro.size() || table.mode() == Calibration.Mode.STEP
                    ? Segment.flat(ppm.get(lo))
                    : new Segment(
                            micro.get(lo),
                            ppm.get(lo),
                            ppm.get(hi) - ppm.get(lo),
                            new Divisor(micro.get(hi) - micro.get(lo)));
        }
        return segments;
    }

    public long latentMicro(long rawMicro) {
        long atLeastZero = rawMicro & ~(rawMicro >> 63);
        long excess = atLeastZero - microScale;
        return microScale + (excess & (excess >> 63));
    }

    public long latentInt(long latentMicro) {
        return ratio.divRha(latentMicro);
    }

    public int bandIndex(long latentInt) {
        return cutoffs.countAtMost(latentInt);
    }

    public int pdPpm(long latentMicro) {
        return segments[knots.countAtMost(latentMicro)].ppm(latentMicro);
    }

    /** Grades a batch's first rows, in short loops whose operands stay in registers. */
    public void grade(long[] rawMicro, int rows, int[] latentMicros, int[] latentInts, int[] bands, int[] pdPpms) {
        clamp(rawMicro, latentMicros, latentInts, rows);
        cutoffs.countAtMost(latentInts, bands, rows);
        knots.countAtMost(latentMicros, pdPpms, rows);
        calibrate(latentMicros, pdPpms, rows);
    }

    private void clamp(long[] rawMicro, int[] latentMicros, int[] latentInts, int rows) {
        for (int r = 0; r < rows; r++) {
            long latentMicro = latentMicro(rawMicro[r]);
            latentMicros[r] = (int) latentMicro;
            latentInts[r] = ratio.divRhaSmallSize(latentMicro);
        }
    }

    /** Replaces the number of each row's segment by its PD. */
    private void calibrate(int[] latentMicros, int[] pdPpms, int rows) {
        for (int r = 0; r < rows; r++) {
            pdPpms[r] = segments[pdPpms[r]].ppm(latentMicros[r]);
        }
    }
}
