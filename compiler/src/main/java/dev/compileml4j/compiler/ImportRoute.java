package dev.compileml4j.compiler;

import dev.compileml4j.compiler.fit.FittedModel;
import dev.compileml4j.compiler.fit.TreeTraining;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.spec.Model;
import java.util.List;
import java.util.Optional;

/** Takes an imported model directly or distils it, and says which and why. */
record ImportRoute(CompileInputs inputs, CompileOptions options, SourceModel source) {

    FittedModel fit() {
        return switch (options.mode) {
            case DIRECT -> direct();
            case DISTILL -> distil("");
            case AUTO -> obstacle().map(this::distilBecause).orElseGet(this::directIfFaithful);
        };
    }

    private FittedModel direct() {
        DirectImport direct = new DirectImport(inputs, source, options.trees.binning());
        List<String> departures = direct.departures();
        departures.forEach(departure ->
                inputs.warn(CompileCode.DEPARTS_FROM_SOURCE.of(Sentence.of("In direct mode, " + departure + ". ")
                        .then(Setting.MODE, CompileMode.DISTILL)
                        .then(" would learn from those rows."))));
        return direct.fit(directAccount("", departures.isEmpty()));
    }

    private FittedModel directIfFaithful() {
        DirectImport direct = new DirectImport(inputs, source, options.trees.binning());
        List<String> departures = direct.departures();
        if (!departures.isEmpty()) {
            return distilBecause(String.join(", and ", departures));
        }
        return direct.brokenConstraint()
                .map(example -> distilBecause(
                        "its trees break the stated monotone directions. " + example.replaceFirst("\\.$", "")))
                .orElseGet(() -> direct.fit(directAccount(
                        "\nMode auto chose direct: the trees are at most 2 deep, and " + fidelity(direct), true)));
    }

    /** Clamping is no reason to distil, since new trees would learn from the same clamped predictions. */
    private String fidelity(DirectImport direct) {
        boolean requiresSome = inputs.design().columns().values().stream()
                .anyMatch(column -> column.missing() == Treatment.Rule.REJECT);
        String rows = options.trees.binning().rejectMissing()
                ? "every row without a gap"
                : requiresSome ? "every row that is not refused" : "every row";
        long clamped = direct.clampedRows();
        return clamped == 0
                ? "faithful on " + rows + "."
                : "their sum is the source's on " + rows + ".\nOn " + clamped + " of "
                        + inputs.table().rows()
                        + " rows that sum is outside the latent range of 0 to 1, so the score is clamped.";
    }

    private Optional<String> obstacle() {
        int depth = source.depth();
        if (depth > Math.min(options.trees.depth(), Model.EXACT_DEPTH)) {
            return Optional.of("its trees have depth " + depth);
        }
        if (options.columns.shapeTheModel()) {
            return Optional.of("the style, or the shapes that were set by hand, need new trees");
        }
        if (options.columns.needNewTrees()) {
            return Optional.of("special values and columns stated to be categories need new trees");
        }
        return DirectImport.obstacle(source, inputs);
    }

    private String directAccount(String why, boolean faithful) {
        String account = "Compiled directly from the " + source.format() + " model." + why;
        return faithful && !options.trees.binning().rejectMissing()
                ? account
                        + "\nA missing value takes the baseline, not the source's own route; that changes 0 of these rows."
                : account;
    }

    private FittedModel distilBecause(String reason) {
        return distil("\nMode auto chose distill: " + reason + ".");
    }

    private FittedModel distil(String why) {
        CompileInputs constrained = inputs.inheritingDirections();
        List<String> inherited = constrained.monotone().keySet().stream()
                .filter(column -> !inputs.monotone().containsKey(column))
                .toList();
        String directions = inherited.isEmpty()
                ? ""
                : "\nIt keeps that model's monotone directions for " + Records.quote(inherited) + ".";
        return new TreeTraining(constrained)
                .fit(options.trees, true, "Distilled from the " + source.format() + " model." + why + directions);
    }
}
