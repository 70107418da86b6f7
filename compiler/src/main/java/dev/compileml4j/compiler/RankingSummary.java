package dev.compileml4j.compiler;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.model.provenance.ModelOrigin;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.model.provenance.YardstickGinis;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.RankingEstimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The summary's section on how well the model ranks. */
final class RankingSummary {
    private RankingSummary() {}

    /** Empty when nothing was measured. */
    static String of(Provenance made) {
        List<String> lines = new ArrayList<>();
        String folds = made.options()
                .entityColumn()
                .map(column -> " by " + Records.quote(column))
                .orElse("");
        made.outOfSample()
                .ifPresent(found -> lines.add(line("Out of sample", found) + "   (cross-validated" + folds + ")"));
        made.outOfTime()
                .ifPresent(latest -> lines.add(String.format(
                        Locale.ROOT,
                        "%s   (%,d rows from %s on%s)",
                        line(made.origin().keepsSource() ? "Latest period" : "Out of time", latest.ranking()),
                        latest.rows(),
                        latest.from(),
                        made.origin().keepsSource() ? "" : ", trained on the earlier ones")));
        made.inSample().ifPresent(found -> lines.add(line("On these rows", found)));
        made.yardsticks().ifPresent(yardsticks -> {
            lines.add(retention(yardsticks, made));
            yardsticks
                    .logistic()
                    .ifPresent(logistic -> lines.add(String.format(
                            Locale.ROOT,
                            "Lift            %+.3f Gini over a weight-of-evidence logistic model (%.3f, %s)",
                            yardsticks.lift(),
                            logistic.value(),
                            range(logistic))));
        });
        if (made.origin() != ModelOrigin.TRAINED && made.inSample().isPresent()) {
            lines.add("If the source model was trained on these rows, these figures and the PDs are too confident.");
        }
        return lines.isEmpty()
                ? ""
                : "\nRanking (with 95% intervals)\n" + String.join("\n", lines).indent(2);
    }

    private static String line(String label, RankingEstimate found) {
        return String.format(
                Locale.ROOT,
                "%-15s Gini %.3f (%s)   KS %.3f",
                label,
                found.gini().value(),
                range(found.gini()),
                found.ks());
    }

    private static String retention(YardstickGinis yardsticks, Provenance made) {
        String teacher = String.format(
                Locale.ROOT,
                "the Gini of %s (%.3f, %s%s)",
                made.origin() == ModelOrigin.TRAINED ? "a deep boosted teacher" : "the teacher",
                yardsticks.teacher().value(),
                range(yardsticks.teacher()),
                made.inSample().isPresent() ? "" : ", taking its predictions as the truth");
        return Double.isNaN(yardsticks.retention())
                ? "Retention       not stated: " + teacher + " is too near to chance"
                : "Retention       " + TextTable.percent(yardsticks.retention(), 1) + " of " + teacher;
    }

    private static String range(Interval gini) {
        return String.format(Locale.ROOT, "%.3f to %.3f", gini.lower(), gini.upper());
    }
}
