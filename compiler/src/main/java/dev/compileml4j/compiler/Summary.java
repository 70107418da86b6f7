package dev.compileml4j.compiler;

import dev.compileml4j.compiler.learn.Yardsticks;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Model;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** What a modeller wants to read when a compilation ends. */
final class Summary {
    private static final int STRONGEST = 10;
    private static final int BAR_WIDTH = 24;

    private final Findings findings;
    private final FittedModel fitted;
    private final StringBuilder text = new StringBuilder();

    private Summary(Findings findings) {
        this.findings = findings;
        this.fitted = findings.fitted();
    }

    static String of(Findings findings, String hash) {
        Summary summary = new Summary(findings);
        summary.model();
        summary.accuracy();
        summary.bands();
        summary.strongestFeatures();
        summary.line("\nArtifact hash %s", hash);
        return summary.text.toString();
    }

    private void model() {
        TrainingTable table = findings.table();
        Model model = fitted.model();
        line("%s", fitted.account());
        line(
                "  Data    %s, %s, %s",
                count(table.rows(), "row"),
                count(table.columns().size(), "column"),
                count(fitted.features().count(), "feature"));
        table.outcome().ifPresent(outcome -> {
            double bad = Arrays.stream(outcome.flags()).sum();
            line(
                    "  Bad     %s = %s: %,.0f rows (%s)",
                    outcome.column(), Records.quote(outcome.badValue()), bad, TextTable.percent(bad / table.rows(), 1));
        });
        line(
                "  Model   %s of depth %d; explanations %s",
                count(model.trees().size(), "tree"),
                model.depth(),
                model.exactAttribution() ? "are exact" : "leave a residual");
        line(
                "  Score   0 to %,d, higher is riskier; %s",
                LatentMap.SCALE,
                fitted.map().logOdds()
                        ? String.format(
                                Locale.ROOT,
                                "%.0f points double the odds, before calibration",
                                fitted.map().pointsToDoubleOdds())
                        : "a point is 0.001 of the model's output");
        line("  PD      %s", pdOrigin());
    }

    private String pdOrigin() {
        if (findings.outOfSample().isPresent()) {
            return "fitted to the outcomes of out-of-fold scores";
        }
        return findings.inSample().isPresent()
                ? "fitted to these rows' outcomes"
                : "the model's own, since no outcomes were given";
    }

    private void accuracy() {
        if (findings.inSample().isEmpty() && fitted.comparison().isEmpty()) {
            return;
        }
        line("\nRanking");
        findings.outOfSample()
                .ifPresent(figures -> line(
                        "  Out of sample   Gini %.3f   KS %.3f   (cross-validated)", figures.gini(), figures.ks()));
        findings.inSample()
                .ifPresent(figures -> line("  On these rows   Gini %.3f   KS %.3f", figures.gini(), figures.ks()));
        fitted.comparison().ifPresent(this::comparison);
        if (fitted.origin() != FittedModel.Origin.TRAINED && findings.inSample().isPresent()) {
            line("  If the source model was trained on these rows, these figures and the PDs are too confident.");
        }
    }

    private void comparison(Yardsticks comparison) {
        if (!Double.isNaN(comparison.retention())) {
            line(
                    "  Retention       %s of the Gini of %s (%.3f%s)",
                    TextTable.percent(comparison.retention(), 1),
                    fitted.origin() == FittedModel.Origin.TRAINED ? "a deep boosted teacher" : "the teacher",
                    comparison.teacherGini(),
                    findings.inSample().isPresent() ? "" : ", taking its predictions as the truth");
        }
        if (!Double.isNaN(comparison.lift())) {
            line(
                    "  Lift            %+.3f Gini over a weight-of-evidence logistic model (%.3f)",
                    comparison.lift(), comparison.logisticGini());
        }
    }

    private void bands() {
        Bands ladder = findings.content().bands();
        List<BandRow> bands = findings.bands();
        // Tying rows within a band can raise the Gini by chance.
        line(
                "\nBands (%s; banding loses %.3f of Gini)",
                findings.plan().methodName(), Math.max(0, findings.giniLostToBands()));
        TextTable table = new TextTable("<Band", "Scores", "Rows", "Share", "Bad rate", "Mean PD");
        for (int index = 0; index < bands.size(); index++) {
            BandRow band = bands.get(index);
            long from = Math.max(0, ladder.edgesInt().get(index));
            long to = Math.min(LatentMap.SCALE, ladder.edgesInt().get(index + 1) - (index + 1 < bands.size() ? 1 : 0));
            table.row(
                    ladder.labels().get(index),
                    from <= to ? from + "-" + to : "none",
                    String.format(Locale.ROOT, "%,d", band.rows()),
                    TextTable.percent(band.share(), 1),
                    TextTable.percent(band.badRate(), 2),
                    TextTable.percent(band.meanPd(), 2));
        }
        text.append(table.toString().indent(2));
    }

    private void strongestFeatures() {
        List<FeatureProfile> strongest = findings.features().stream()
                .filter(feature -> feature.meanImpact() > 0)
                .sorted(Comparator.comparingDouble(FeatureProfile::meanImpact).reversed())
                .limit(STRONGEST)
                .toList();
        if (strongest.isEmpty()) {
            return;
        }
        line("\nStrongest features (mean size of the contribution)");
        TextTable table = new TextTable("<Feature", "Points", "<");
        for (FeatureProfile feature : strongest) {
            int bar = (int) Math.ceil(
                    BAR_WIDTH * (feature.meanImpact() / strongest.get(0).meanImpact()));
            String label = fitted.features().displayNames().getOrDefault(feature.name(), feature.name());
            table.row(label, String.format(Locale.ROOT, "%.1f", feature.meanImpact()), "#".repeat(bar));
        }
        text.append(table.toString().indent(2));
    }

    private static String count(int things, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", things, thing, things == 1 ? "" : "s");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for one private method.
    private void line(String format, Object... values) {
        text.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
