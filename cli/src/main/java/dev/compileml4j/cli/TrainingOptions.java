package dev.compileml4j.cli;

import dev.compileml4j.compiler.BandMethod;
import dev.compileml4j.compiler.CompileOptions;
import dev.compileml4j.compiler.ModelStyle;
import dev.compileml4j.compiler.OutputDirection;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that {@code compile} and {@code sweep} share. */
final class TrainingOptions {
    @Mixin
    ColumnFlags columns = new ColumnFlags();

    @Option(
            names = "--model",
            paramLabel = "FILE",
            description = "A trained model: XGBoost, LightGBM, CatBoost, EBM, ONNX or PMML.")
    @Nullable
    Path model;

    @Mixin
    ModelReadingFlags modelReading = new ModelReadingFlags();

    @Option(
            names = "--teacher-col",
            paramLabel = "COLUMN",
            description = "Any other model's probabilities of a bad outcome, to distil.")
    @Nullable
    String teacher;

    @Option(
            names = "--model-higher",
            paramLabel = "MEANING",
            description = "safer or riskier: what a regressor's higher output means. Default: as --y-col shows.")
    @Nullable
    OutputDirection modelHigher;

    @Option(
            names = "--monotone",
            paramLabel = "COLUMN=SIGN",
            split = ",",
            description = "+1 if risk may not fall as the column rises, -1 if it may not rise.")
    Map<String, Integer> monotone = new LinkedHashMap<>();

    @Option(
            names = "--baseline",
            paramLabel = "COLUMN=NUMBER",
            split = ",",
            description = "Your own reference value for a numeric column. Default: the median.")
    Map<String, Double> baseline = new LinkedHashMap<>();

    @Option(
            names = "--bands",
            paramLabel = "METHOD",
            description = "quantile, monotone, semantic or governance. Default: monotone, or quantile without --y-col.")
    @Nullable
    BandMethod bandMethod;

    @Option(
            names = "--min-band-share",
            paramLabel = "SHARE",
            description = "The least share of rows in a semantic or governance band. Default: 0.02.")
    @Nullable
    Double minBandShare;

    @Option(
            names = "--style",
            paramLabel = "STYLE",
            description = "accurate (the default), or scorecard for a short card with whole points.")
    @Nullable
    ModelStyle style;

    @Option(names = "--base-points", paramLabel = "N", description = "The points at the base odds. Default: 600.")
    @Nullable
    Integer basePoints;

    @Option(
            names = "--base-odds",
            paramLabel = "ODDS",
            description = "The odds of good to bad at the base points. Default: 50.")
    @Nullable
    Double baseOdds;

    @Option(names = "--pdo", paramLabel = "POINTS", description = "The points that double the odds. Default: 20.")
    @Nullable
    Double pdo;

    @Option(names = "--reasons", paramLabel = "FILE", description = "A JSON reason dictionary.")
    @Nullable
    Path reasons;

    @Option(
            names = "--missing-policy",
            paramLabel = "POLICY",
            description = "baseline (the default) fills a gap; reject refuses the row.")
    @Nullable
    MissingPolicy missingPolicy;

    @Option(names = "--threshold-decimals", paramLabel = "N", description = "The most decimals in a threshold.")
    @Nullable
    Integer thresholdDecimals;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the training folds. Default: 0.")
    @Nullable
    Long seed;

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores. The output is the same.")
    @Nullable
    Integer threads;

    CompileOptions.Builder builder(Console console) {
        CompileOptions.Builder options =
                columns.builder(console).monotone(monotone).baseline(baseline);
        Optional.ofNullable(missingPolicy).map(MissingPolicy.REJECT::equals).ifPresent(options::rejectMissing);
        Optional.ofNullable(seed).ifPresent(options::seed);
        Optional.ofNullable(style).ifPresent(options::style);
        Optional.ofNullable(basePoints).ifPresent(options::basePoints);
        Optional.ofNullable(baseOdds).ifPresent(options::baseOdds);
        Optional.ofNullable(pdo).ifPresent(options::pdo);
        Optional.ofNullable(model).ifPresent(options::model);
        Optional.ofNullable(modelHigher).ifPresent(options::modelHigher);
        options.modelReading(modelReading.reading());
        Optional.ofNullable(teacher).ifPresent(options::teacherColumn);
        Optional.ofNullable(bandMethod).ifPresent(options::bandMethod);
        Optional.ofNullable(minBandShare).ifPresent(options::minBandShare);
        Optional.ofNullable(reasons).ifPresent(options::reasons);
        Optional.ofNullable(thresholdDecimals).ifPresent(options::thresholdDecimals);
        Optional.ofNullable(threads).ifPresent(options::threads);
        return options;
    }
}
