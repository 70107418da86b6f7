package dev.compileml4j.governance.validate;

import dev.compileml4j.stats.inference.Significance;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Check 6: the ladder is refitted on bootstrap samples of the table, so that each band again holds the share of rows
 * that it was built for, and each refit is compared with the artifact's own ladder on every row.
 *
 * <p>Churn alone is no fault of the artifact: a small table has much of it, and the rows that cross each cut add up, so a
 * slight shift gives much too. It is material only together with a large shift in the bands' shares.
 */
public final class ChurnCheck {
    private static final int RESAMPLES = 20;

    private final CheckResult.Builder evidence = new CheckResult.Builder();
    private final ValidationRows table;
    private final GateLimits limits;
    private final List<String> labels;
    private final double[] found;

    public ChurnCheck(ValidationRows table, GateLimits limits) {
        this.table = table;
        this.limits = limits;
        labels = table.content.bands().labels();
        double total = table.bands.total().weight();
        found = table.bands.byBand().stream()
                .mapToDouble(band -> band.weight() / total)
                .toArray();
    }

    /** {@code psiName} is how the caller knows the limit on the shift. */
    public CheckResult run(String psiName, long seed) {
        if (labels.size() == 1) {
            return CheckResult.skipped("There is only one band.");
        }
        if (table.recorded.bandsWereGiven()) {
            return CheckResult.skipped("The band edges were given, not fitted, so there is nothing to refit.");
        }
        Optional<double[]> built = table.trainingShares();
        int[] rows = IntStream.range(0, table.rows())
                .filter(row -> table.weight[row] > 0)
                .toArray();
        Random random = new Random(seed);
        double churn = 0;
        double sampling = 0;
        for (int resample = 0; resample < RESAMPLES; resample++) {
            double[] drawn = new double[table.atScore.length];
            for (int draw = 0; draw < rows.length; draw++) {
                int row = rows[random.nextInt(rows.length)];
                drawn[table.scoreOfRow[row]] += table.weight[row];
            }
            churn += shareMoved(drawn, built.orElse(found)) / RESAMPLES;
            sampling += shareMoved(drawn, found) / RESAMPLES;
        }
        double psi = built.map(this::psi).orElse(Double.NaN);

        if (built.isEmpty()) {
            evidence.finding("The artifact does not record its bands' shares, so the refit aims at this table's own.");
        }
        if (churn > limits.maxChurn() && psi > limits.maxPsi()) {
            evidence.material(
                    chanceOfShift(psi) < limits.significance(),
                    "These rows score otherwise than those that the bands were fitted to: the PSI is %.3f, and the limit is %s. %s See what has shifted with monitor, then compile again on recent rows or accept it with %s.",
                    psi,
                    limits.maxPsi(),
                    largestShift(built.orElseThrow()),
                    psiName);
        } else if (churn > limits.maxChurn() && (built.isEmpty() || chanceOfShift(psi) >= limits.significance())) {
            evidence.advise(
                    "Sampling alone moves %.1f%%: %,d rows are too few to show whether %d bands hold steady.",
                    100 * sampling, rows.length, labels.size());
        } else if (churn > limits.maxChurn()) {
            evidence.advise(
                    "The population has shifted, though not far: the PSI is %.3f, and the limit is %s. %s",
                    psi, limits.maxPsi(), largestShift(built.orElseThrow()));
        }
        return evidence.figure("churn", churn)
                .figure("max_churn", limits.maxChurn())
                .figure("churn_from_sampling_alone", sampling)
                .figure("resamples", RESAMPLES)
                .figure("psi", psi)
                .figure("max_psi", limits.maxPsi())
                .conclude(
                        "%.1f%% of the rows change band when the ladder is refitted on a bootstrap; the limit is %.1f%%.",
                        100 * churn, 100 * limits.maxChurn());
    }

    /** An empty band counts as half a row, on either side. */
    private double psi(double[] built) {
        double psi = 0;
        for (int band = 0; band < built.length; band++) {
            double now =
                    found[band] > 0 ? found[band] : 0.5 / table.bands.total().effectiveRows();
            double then = built[band] > 0 ? built[band] : Math.min(now, 0.5 / trainingRows());
            psi += found[band] == built[band] ? 0 : (now - then) * StrictMath.log(now / then);
        }
        return psi;
    }

    /** Between two samples of one population, the PSI is chi-squared over the harmonic sum of their sizes. */
    private double chanceOfShift(double psi) {
        double size = 1 / (1 / table.bands.total().effectiveRows() + 1 / trainingRows());
        return Significance.chanceOfChiSquared(labels.size() - 1, size * psi);
    }

    /** An artifact that does not say is taken to have had as many as this table. */
    private double trainingRows() {
        return table.recorded
                .trainingRows()
                .filter(rows -> rows > 0)
                .orElse(table.bands.total().effectiveRows());
    }

    private String largestShift(double[] built) {
        int band = IntStream.range(0, found.length)
                .boxed()
                .max(Comparator.comparingDouble(each -> Math.abs(found[each] - built[each])))
                .orElseThrow();
        return String.format(
                Locale.ROOT,
                "Band %s holds %.1f%% of these rows, and held %.1f%% when compiled.",
                labels.get(band),
                100 * found[band],
                100 * built[band]);
    }

    /** Each score goes to the band that its middle rank falls in, which puts each cut in the nearest gap. */
    private double shareMoved(double[] drawn, double[] bandShares) {
        double allDrawn = Arrays.stream(drawn).sum();
        double bandEnd = bandShares[0];
        int band = 0;
        double below = 0;
        double moved = 0;
        for (int score = 0; score < drawn.length; score++) {
            // The margin settles a rank that lies exactly on a cut, however the weights were scaled.
            while (band < bandShares.length - 1 && (below + drawn[score] / 2) / allDrawn >= bandEnd - 1e-12) {
                bandEnd += bandShares[++band];
            }
            below += drawn[score];
            moved += band == table.bandOfScore[score] ? 0 : table.atScore[score].weight();
        }
        return moved / table.bands.total().weight();
    }
}
