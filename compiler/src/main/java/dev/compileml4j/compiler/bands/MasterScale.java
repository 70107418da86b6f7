package dev.compileml4j.compiler.bands;

import dev.compileml4j.model.LatentMap;
import dev.compileml4j.runtime.spec.Calibration;
import java.util.ArrayList;
import java.util.List;

/** Turns the PDs that part an institution's grades into cuts on the display scale. */
public final class MasterScale {
    private MasterScale() {}

    /**
     * Each cut is the lowest score whose PD reaches its boundary. A grade that no score falls in is kept, so that the
     * labels stay in step: beyond the ends of the scale, or else at the cost of one point of the grade below.
     */
    public static List<Integer> cuts(List<Double> pds, Calibration table, int scale) {
        List<Integer> cuts = new ArrayList<>();
        for (double pd : pds) {
            double latent = latentMicroAt(pd * Calibration.PPM, table) / (scale * LatentMap.MICRO_PER_POINT);
            cuts.add(latent > 1 ? scale + 1 + cuts.size() : (int) Math.ceil(latent * scale - 1e-9));
        }
        for (int cut = cuts.size() - 2; cut >= 0; cut--) {
            cuts.set(cut, Math.min(cuts.get(cut), cuts.get(cut + 1) - 1));
        }
        return cuts;
    }

    private static double latentMicroAt(double ppm, Calibration table) {
        List<Long> knots = table.fMicro();
        List<Long> pds = table.pdPpm();
        if (ppm <= pds.get(0)) {
            return 0;
        }
        for (int high = 1; high < knots.size(); high++) {
            if (ppm <= pds.get(high)) {
                double along = (ppm - pds.get(high - 1)) / (pds.get(high) - pds.get(high - 1));
                return knots.get(high - 1) + along * (knots.get(high) - knots.get(high - 1));
            }
        }
        return Double.POSITIVE_INFINITY;
    }
}
