package dev.compileml4j.compiler;

import dev.compileml4j.compiler.fit.Distillation;
import dev.compileml4j.compiler.fit.FittedModel;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.direct.DirectObstacle;
import dev.compileml4j.formats.direct.SourceRoutes;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.runtime.spec.Model;
import java.util.List;
import java.util.stream.IntStream;

/** Takes an imported model directly or distils it, and says which and why. */
record ImportRoute(CompileInputs inputs, CompileOptions options, SourceModel source) {

    FittedModel fit() {
        return switch (options.mode) {
            case DIRECT -> direct();
            case DISTILL -> distil("");
            case AUTO -> auto();
        };
    }

    private FittedModel direct() {
        DirectImport direct;
        try {
            direct = new DirectImport(inputs, routes(), options.trees);
        } catch (DirectObstacle obstacle) {
            throw new CompileRefusal(CompileCode.NOT_DIRECTLY_COMPILABLE.of(
                    Sentence.of("The model cannot be compiled directly: " + obstacle.clause() + ". Use ")
                            .then(Setting.MODE, CompileMode.DISTILL)
                            .then(".")));
        }
        direct.roundingFault()
                .ifPresent(fault -> inputs.warn(CompileCode.DEPARTS_FROM_SOURCE.of(Sentence.of("Here, " + fault + ". ")
                        .then(Setting.MODE, CompileMode.DISTILL)
                        .then(" would learn from those rows."))));
        return direct.fit("");
    }

    private FittedModel auto() {
        if (options.columns.shapeTheModel()) {
            return distilBecause("the style, or the shapes that were set by hand, need new trees");
        }
        if (options.columns.needNewTrees()) {
            return distilBecause("special values and columns stated to be categories need new trees");
        }
        DirectImport direct;
        try {
            SourceRoutes routes = routes();
            int allowed = Math.min(options.trees.depth(), Model.EXACT_DEPTH);
            if (routes.width() > allowed) {
                throw new DirectObstacle("some of its leaves depend on " + routes.width()
                        + " columns, and trees of depth " + allowed + " cannot");
            }
            direct = new DirectImport(inputs, routes, options.trees);
        } catch (DirectObstacle obstacle) {
            return distilBecause(obstacle.clause());
        }
        String choice = options.trees.binning().thresholdDecimals().isPresent() ? "kept its leaves" : "chose direct";
        return direct.roundingFault()
                .or(() -> direct.brokenConstraint()
                        .map(example ->
                                "its trees break the stated monotone directions. " + example.replaceFirst("\\.$", "")))
                .map(this::distilBecause)
                .orElseGet(() -> direct.fit("\nMode auto " + choice + ": no leaf depends on more than two columns."));
    }

    private SourceRoutes routes() {
        return DirectImport.routes(inputs, source, options.trees.binning());
    }

    private FittedModel distilBecause(String reason) {
        return distil("\nMode auto chose distill: " + reason + ".");
    }

    private FittedModel distil(String why) {
        if (declinesSomeNumbers()) {
            inputs.warn(
                    CompileCode.SCORES_BEYOND_SOURCE.of(
                            "The model gives no prediction for some numbers, or for some"
                                    + " combinations of values. A distilled artifact scores such a record as it does those near it."));
        }
        CompileInputs constrained = inputs.withSourcesMissingCodes().inheritingDirections();
        List<String> inherited = constrained.monotone().keySet().stream()
                .filter(column -> !inputs.monotone().containsKey(column))
                .toList();
        String directions = inherited.isEmpty()
                ? ""
                : "\nIt keeps that model's monotone directions for " + Records.quote(inherited) + ".";
        return Distillation.ofSource(
                constrained, options.trees, "Distilled from the " + source.format() + " model." + why + directions);
    }

    /** Gaps and labels that the model declines are refused, but an artifact cannot refuse a number. */
    private boolean declinesSomeNumbers() {
        try {
            SourceRoutes routes = new SourceRoutes(source, feature -> false);
            return IntStream.range(0, source.features().size()).anyMatch(routes::declinesSomeNumbers);
        } catch (DirectObstacle obstacle) {
            return source.trees().stream().anyMatch(term -> term.tree().declinesSomewhere())
                    || source.features().stream()
                            .anyMatch(feature ->
                                    !feature.isLabelled() && SourceRoutes.lacksSomeNumbers(feature.accepted()));
        }
    }
}
