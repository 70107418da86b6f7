package dev.compileml4j.governance.change;

import java.util.List;
import java.util.Random;

/** Looks for the record that rises most, by changing one column at a time. It proves nothing, and is the same on every run. */
final class RecordClimb {
    private static final int RESTARTS = 80;
    private static final int COLUMNS_SHAKEN = 4;

    private RecordClimb() {}

    /** Stops early at a record that rises by {@code enough}. */
    static int[] best(JointScores scores, Rise rise, List<int[]> starts, double enough) {
        Random random = new Random(0);
        int[] best = starts.get(0);
        double most = rise.of(scores.of(best));
        int tries = scores.columns() == 0 ? 0 : starts.size() + RESTARTS;
        for (int attempt = 0; attempt < tries && most < enough; attempt++) {
            int[] cells = (attempt < starts.size() ? starts.get(attempt) : best).clone();
            if (attempt >= starts.size()) {
                // A wide shake now and then reaches another stretch of the calibration table.
                int shaken = attempt % 2 == 0 ? COLUMNS_SHAKEN : scores.columns();
                random.ints(shaken, 0, scores.columns())
                        .forEach(column -> cells[column] = random.nextInt(scores.cells(column)));
            }
            double reached = climb(scores, rise, cells);
            if (reached > most) {
                most = reached;
                best = cells;
            }
        }
        return best;
    }

    private static double climb(JointScores scores, Rise rise, int[] cells) {
        RawPair raw = scores.of(cells);
        double reached = rise.of(raw);
        for (double before = Double.NaN; reached != before; ) {
            before = reached;
            for (int column = 0; column < cells.length; column++) {
                int[] alone = {column};
                RawPair others = raw.minus(scores.part(cells, alone, scores.gridsOf(column)));
                int chosen = cells[column];
                for (int cell = 0; cell < scores.cells(column); cell++) {
                    cells[column] = cell;
                    RawPair tried = others.plus(scores.part(cells, alone, scores.gridsOf(column)));
                    double risen = rise.of(tried);
                    if (risen > reached) {
                        reached = risen;
                        raw = tried;
                        chosen = cell;
                    }
                }
                cells[column] = chosen;
            }
        }
        return reached;
    }
}
