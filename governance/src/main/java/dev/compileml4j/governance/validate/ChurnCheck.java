package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Setting;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Check 6: the ladder is refitted on bootstrap samples of the table, so that each band again holds the share of rows
 * that it was built for, and each refit is compared with the artifact's own ladder on every row.
 */
public final class ChurnCheck {
    private static final int RESAMPLES = 20;

    private ChurnCheck() {}

    /** {@code limitName} is how the caller knows the limit. */
    public static CheckResult run(ValidationRows table, double limit, String limitName, long seed) {
        List<String> labels = table.content.bands().labels();
        CheckResult.Builder evidence = new CheckResult.Builder();
        int bands = labels.size();
        if (bands == 1) {
            return CheckResult.skipped("There is only one band.");
        }
        if (table.recorded.bandsWereGiven()) {
            return CheckResult.skipped("The band edges were given, not fitted, so there is nothing to refit.");
        }
        double[] found =
                Arrays.stream(table.bands.rowsByBand()).asDoubleStream().toArray();
        double[] built = table.recorded.bandRows();
        boolean known = built.length == bands
                && Arrays.stream(built).allMatch(count -> count >= 0)
                && Arrays.stream(built).sum() > 0;

        Random random = new Random(seed);
        long moved = 0;
        long movedBySampling = 0;
        for (int resample = 0; resample < RESAMPLES; resample++) {
            int[] drawn = new int[table.rowsAtScore.length];
            for (int draw = 0; draw < table.rows(); draw++) {
                drawn[table.scoreOfRow[random.nextInt(table.rows())]]++;
            }
            moved += rowsMoved(table, drawn, known ? built : found);
            movedBySampling += rowsMoved(table, drawn, found);
        }
        double churn = moved / (double) RESAMPLES / table.rows();
        double sampling = movedBySampling / (double) RESAMPLES / table.rows();

        if (!known) {
            evidence.finding("The artifact does not record its bands' shares, so the refit aims at this table's own.");
        }
        String cause = "";
        // Even on an unmoved population, churn is about 1.4 times that from sampling alone, since the table and its
        // bootstrap each add noise. So sampling is taken for the cause where it explains over half.
        if (churn > limit && sampling > churn / 2) {
            cause = String.format(
                    Locale.ROOT,
                    " Sampling alone moves %.1f%%: %,d rows are few for %d bands. Give more rows, or compile with a lower %s.",
                    100 * sampling,
                    table.rows(),
                    bands,
                    table.options.nameOf(Setting.BANDS));
        } else if (churn > limit) {
            cause = String.format(
                    Locale.ROOT,
                    " Sampling alone moves only %.1f%%: the cause is that these rows score otherwise than those that the bands were fitted to. See what has shifted with monitor, then compile again on recent rows or accept it with %s.",
                    100 * sampling,
                    limitName);
            describeLargestShift(evidence, labels, found, built);
        }
        return evidence.figure("churn", churn)
                .figure("max_churn", limit)
                .figure("churn_from_sampling_alone", sampling)
                .figure("resamples", RESAMPLES)
                .close(
                        churn > limit ? CheckStatus.FAILED : CheckStatus.PASSED,
                        "%.1f%% of the rows change band when the ladder is refitted on a bootstrap; the limit is %.1f%%.%s",
                        100 * churn,
                        100 * limit,
                        cause);
    }

    private static void describeLargestShift(
            CheckResult.Builder evidence, List<String> labels, double[] found, double[] built) {
        double[] now = shares(found);
        double[] then = shares(built);
        int band = IntStream.range(0, now.length)
                .boxed()
                .max(Comparator.comparingDouble(each -> Math.abs(now[each] - then[each])))
                .orElseThrow();
        evidence.finding(
                "Band %s holds %.1f%% of these rows, and held %.1f%% when compiled.",
                labels.get(band), 100 * now[band], 100 * then[band]);
    }

    private static double[] shares(double[] counts) {
        double total = Arrays.stream(counts).sum();
        return Arrays.stream(counts).map(count -> count / total).toArray();
    }

    /** Each score goes to the band that its middle rank falls in, which puts each cut in the nearest gap. */
    private static long rowsMoved(ValidationRows table, int[] drawn, double[] bandSizes) {
        double rowsPerUnit = table.rows() / Arrays.stream(bandSizes).sum();
        double bandEnd = bandSizes[0] * rowsPerUnit;
        int band = 0;
        long below = 0;
        long moved = 0;
        for (int score = 0; score < drawn.length; score++) {
            while (band < bandSizes.length - 1 && (double) below + drawn[score] / 2.0 >= bandEnd) {
                bandEnd += bandSizes[++band] * rowsPerUnit;
            }
            below += drawn[score];
            moved += band == table.bandOfScore[score] ? 0 : table.rowsAtScore[score];
        }
        return moved;
    }
}
