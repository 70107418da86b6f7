package dev.compileml4j.compiler;

import dev.compileml4j.compiler.fit.FittedModel;
import dev.compileml4j.compiler.input.RegressorScale;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.Provenance;
import dev.compileml4j.model.provenance.SourceScale;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Points;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a modeller wants to read when a compilation ends. */
final class CompileSummary {
    private static final int STRONGEST = 10;
    private static final int BAR_WIDTH = 24;

    private final BandedModel banded;
    private final CompileFigures figures;
    private final FittedModel fitted;
    private final StringBuilder text = new StringBuilder();

    private CompileSummary(BandedModel banded, CompileFigures figures) {
        this.banded = banded;
        this.figures = figures;
        this.fitted = banded.calibrated().fitted();
    }

    static String of(BandedModel banded, CompileFigures figures, String hash) {
        CompileSummary summary = new CompileSummary(banded, figures);
        summary.model();
        summary.text.append(RankingSummary.of(banded.provenance()));
        summary.bands();
        summary.strongestFeatures();
        summary.text.append(figures.shapes().summary());
        summary.line("\nArtifact hash %s", hash);
        return summary.text.toString();
    }

    private void model() {
        TrainingTable table = banded.calibrated().inputs().table();
        Model model = fitted.model();
        long copies = table.sampling().copies();
        line("%s", fitted.account());
        line(
                "  Data    %s, %s, %s",
                count(table.sampling().records(), "row")
                        + (copies > 0 ? String.format(Locale.ROOT, " (%,d taken for copies)", copies) : ""),
                count(table.columns().size(), "column"),
                count(fitted.features().count(), "feature"));
        table.outcome().ifPresent(outcome -> {
            double bad = table.sampling().recordsOf(outcome.flags());
            line(
                    "  Bad     %s = %s: %,.0f rows (%s)",
                    outcome.column(),
                    Records.quote(outcome.badValue()),
                    bad,
                    TextTable.percent(bad / table.sampling().records(), 1));
        });
        line(
                "  Model   %s of depth %d; explanations %s",
                count(model.trees().size(), "tree"),
                model.depth(),
                model.exactAttribution() ? "are exact" : "leave a residual");
        LatentMap map = fitted.map();
        scale().ifPresent(scale -> line("  Source  %s", scale.direction()));
        if (map.points().isPresent()) {
            points(map.points().get(), map.scale());
            return;
        }
        String point = map.logOdds()
                ? String.format(
                        Locale.ROOT, "%.0f points double the odds, before calibration", map.pointsToDoubleOdds())
                : outputLine(map);
        line("  Score   0 to %,d, higher is riskier; %s", map.scale(), point);
        line("  PD      %s", pdOrigin());
    }

    private Optional<SourceScale> scale() {
        return banded.calibrated().inputs().scale().map(RegressorScale::reading);
    }

    private static String outputLine(LatentMap map) {
        return map.equals(LatentMap.IDENTITY)
                ? "a point is 0.001 of the model's output"
                : "it is " + figure(map.intercept() * map.scale()) + (map.slope() < 0 ? " - " : " + ")
                        + figure(Math.abs(map.slope()) * map.scale()) + " x the model's output";
    }

    private static String figure(double value) {
        return new BigDecimal(value, new MathContext(9)).stripTrailingZeros().toPlainString();
    }

    private void points(Points points, int scale) {
        line("  Points  %s; higher is safer", points.statedScale());
        line("  Score   0 to %,d, higher is riskier; points are %d less the score", scale, points.offset());
        line("  PD      follows the points, which are %s", pdOrigin());
    }

    private String pdOrigin() {
        if (figures.outOfSample().isPresent()) {
            return "fitted to the outcomes of out-of-fold scores";
        }
        return figures.inSample().isPresent()
                ? "fitted to these rows' outcomes"
                : "the model's own, since no outcomes were given";
    }

    private void bands() {
        Bands ladder = banded.content().bands();
        List<CompileFigures.Band> bands = figures.bands();
        Provenance.BandFit fit = banded.provenance().bands();
        // Tying rows within a band can raise the Gini by chance.
        line("\nBands (%s; banding loses %.3f of Gini)", fit.method(), Math.max(0, fit.giniLost()));
        Optional<Points> points = banded.content().points();
        TextTable table = new TextTable(
                "<Band", points.isPresent() ? "Points" : "Scores", "Rows", "Share", "Bad rate", "Mean PD");
        for (int index = 0; index < bands.size(); index++) {
            CompileFigures.Band band = bands.get(index);
            long from = Math.max(0, ladder.edgesInt().get(index));
            long to = Math.min(
                    banded.content().scale(), ladder.edgesInt().get(index + 1) - (index + 1 < bands.size() ? 1 : 0));
            String range =
                    points.map(scale -> scale.of(to) + " to " + scale.of(from)).orElse(from + "-" + to);
            table.row(
                    band.label(),
                    from <= to ? range : "none",
                    String.format(Locale.ROOT, "%,d", band.rows()),
                    TextTable.percent(band.share(), 1),
                    TextTable.percent(band.badRate(), 2),
                    TextTable.percent(band.meanPd(), 2));
        }
        text.append(table.toString().indent(2));
    }

    private void strongestFeatures() {
        List<CompileFigures.Impact> strongest = figures.impacts().stream()
                .filter(feature -> feature.meanPoints() > 0)
                .limit(STRONGEST)
                .toList();
        if (strongest.isEmpty()) {
            return;
        }
        line("\nStrongest features (mean size of the contribution)");
        TextTable table = new TextTable("<Feature", "Points", "<");
        for (CompileFigures.Impact feature : strongest) {
            int bar = (int) Math.ceil(
                    BAR_WIDTH * (feature.meanPoints() / strongest.get(0).meanPoints()));
            table.row(feature.feature(), String.format(Locale.ROOT, "%.1f", feature.meanPoints()), "#".repeat(bar));
        }
        text.append(table.toString().indent(2));
    }

    private static String count(long things, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", things, thing, things == 1 ? "" : "s");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for one private method.
    private void line(String format, Object... values) {
        text.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
