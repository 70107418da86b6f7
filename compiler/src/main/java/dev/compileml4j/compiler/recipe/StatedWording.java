package dev.compileml4j.compiler.recipe;

import dev.compileml4j.compiler.fit.MonotoneClaim;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.provenance.StatedRecipe;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.ReasonEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Turns a recipe's display names and sentences into those of a fitted model's features. */
public record StatedWording(StatedRecipe recipe, RecipeLines lines) {
    /** The same features, with the display names of their columns and the names of their special codes. */
    public Features named(Features features) {
        Map<String, String> labels = new HashMap<>(features.displayNames());
        List<String> names = features.names();
        for (Input input : features.inputs()) {
            Optional<String> display = recipe.wordingOf(input.column()).displayName();
            display.ifPresent(name -> {
                labels.put(names.get(input.feature()), name);
                input.missingFlag().ifPresent(flag -> labels.put(names.get(flag), name + " (missing)"));
            });
            for (Input.SpecialValue special : input.specialValues()) {
                Optional<String> meaning = nameOf(input, special);
                if (display.isPresent() || meaning.isPresent()) {
                    String label = display.orElse(input.column()) + " ("
                            + meaning.orElse("code " + ShortestDouble.brief(special.value())) + ")";
                    special.flag().ifPresent(flag -> labels.put(names.get(flag), label));
                }
            }
        }
        return features.withDisplayNames(labels);
    }

    private Optional<String> nameOf(Input input, Input.SpecialValue special) {
        return Optional.ofNullable(
                recipe.design().column(input.column()).specialNames().get(special.value()));
    }

    /** By feature name, the entries of the columns that have a reason. A flag's holds only the sentence that was given. */
    public Map<String, ReasonEntry> reasons(Features features, Model model, Consumer<Problem> warnings) {
        Map<String, ReasonEntry> entries = new HashMap<>();
        List<String> names = features.names();
        for (Input input : features.inputs()) {
            ColumnWording wording = recipe.wordingOf(input.column());
            if (!wording.hasReason()) {
                continue;
            }
            String label = features.label(input.feature());
            entries.put(
                    names.get(input.feature()),
                    new ReasonEntry(
                            wording.part(Part.CODE).orElse(null),
                            adverse(input, features, model, warnings).orElse(label + " increased the estimated risk."),
                            wording.part(Part.POSITIVE).orElse(label + " reduced the estimated risk."),
                            wording.suppress()));
            BiConsumer<OptionalInt, Optional<String>> flagSays =
                    (flag, sentence) -> flag.ifPresent(feature -> sentence.ifPresent(
                            text -> entries.put(names.get(feature), new ReasonEntry(null, text, null, false))));
            flagSays.accept(input.missingFlag(), wording.part(Part.MISSING));
            input.specialValues()
                    .forEach(special -> flagSays.accept(
                            special.flag(),
                            Optional.ofNullable(wording.special().get(special.value()))));
        }
        return entries;
    }

    /** A feature has one adverse sentence, so a side's sentence serves only where that side alone can be adverse. */
    private Optional<String> adverse(Input input, Features features, Model model, Consumer<Problem> warnings) {
        ColumnWording wording = recipe.wordingOf(input.column());
        Optional<String> eitherSide = wording.part(Part.NEGATIVE);
        if (wording.part(Part.LOW).isEmpty() && wording.part(Part.HIGH).isEmpty()) {
            return eitherSide;
        }
        boolean number = input instanceof Input.Numeric;
        boolean rises = number && follows(input, +1, features, model);
        boolean falls = number && follows(input, -1, features, model);
        if (rises && falls) {
            return eitherSide; // It has no effect, and is never a reason.
        }
        Part side = rises ? Part.HIGH : Part.LOW;
        Optional<String> sentence =
                (rises || falls ? wording.part(side) : Optional.<String>empty()).or(() -> eitherSide);
        if (sentence.isEmpty()) {
            String cause = rises || falls
                    ? "its " + side.spelling() + " values are the risky ones, but its reason has no sentence for "
                            + side.spelling()
                    : (number ? "its effect turns" : "it is a category")
                            + ", so neither low nor high is true of every adverse value";
            String remedy = rises || falls
                    ? "Give one, or set a direction."
                    : "Give a sentence for negative" + (number ? ", or set a direction." : ".");
            warnings.accept(lines.fault(
                    CompileCode.REASON_SIDE_UNCLEAR,
                    input.column(),
                    "reason",
                    Sentence.of(cause + ". A generic sentence is used. " + remedy)));
        }
        return sentence;
    }

    private static boolean follows(Input input, int direction, Features features, Model model) {
        List<Integer> directions = new ArrayList<>(Collections.nCopies(features.count(), 0));
        directions.set(input.feature(), direction);
        return new MonotoneClaim(model, directions, features).violation().isEmpty();
    }
}
