package dev.compileml4j.compiler.recipe;

import dev.compileml4j.compiler.fit.MonotoneClaim;
import dev.compileml4j.compiler.fit.WordedReasons;
import dev.compileml4j.compiler.input.DictionaryColumn;
import dev.compileml4j.compiler.input.ReasonDictionary;
import dev.compileml4j.compiler.input.WordingFit;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.formats.source.SourceScorecard;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.notice.FlagWording;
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
import java.util.function.Consumer;

/** Turns the display names and sentences of a recipe and a reason dictionary into those of a fitted model's features. */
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

    /**
     * A column's entry in the dictionary takes the place of the recipe's code and sentences for ordinary values.
     *
     * @param imported by column, the reasons of an imported scorecard
     */
    public WordedReasons reasons(
            ReasonDictionary dictionary,
            Map<String, SourceScorecard.Reason> imported,
            Features features,
            Model model,
            Consumer<Problem> warnings) {
        Map<String, ReasonEntry> entries = new HashMap<>();
        Map<String, ColumnWording> byColumn = new HashMap<>();
        for (DictionaryColumn column : dictionary.columns(features, warnings)) {
            Input input = column.input();
            ColumnWording stated = new WordingFit(input, (code, predicate) -> fault(code, input, predicate), warnings)
                    .of(recipe.wordingOf(input.column()));
            ColumnWording users = column.over(stated, stated.ofFlags());
            Optional<SourceScorecard.Reason> ofFile = Optional.ofNullable(imported.get(input.column()));
            ColumnWording wording = ofFile.map(reason -> ScorecardWording.beneath(users, input, reason))
                    .orElse(users);
            byColumn.put(input.column(), wording);
            if (column.entry().isPresent()
                    || recipe.wordingOf(input.column()).hasReasonOrExtras()
                    || !wording.equals(users)) {
                RecipeLines place = column.entry().isPresent() ? RecipeLines.NONE : lines;
                Optional<String> adverse = adverse(
                        input,
                        wording,
                        features,
                        model,
                        predicate -> warnings.accept(place.fault(
                                CompileCode.REASON_SIDE_UNCLEAR, input.column(), "reason", Sentence.of(predicate))));
                // For a recipe the generic sentences are stored, so that they have the display name.
                Optional<String> label = Optional.of(features.label(input.feature()))
                        .filter(unused -> column.entry().isEmpty());
                entries.put(
                        features.names().get(input.feature()),
                        new ReasonEntry(
                                wording.part(Part.CODE).orElse(null),
                                adverse.or(() -> label.map(name -> name + " increased the estimated risk."))
                                        .orElse(null),
                                wording.part(Part.POSITIVE)
                                        .or(() -> label.map(name -> name + " reduced the estimated risk."))
                                        .orElse(null),
                                wording.suppress()));
                FlagWording.of(input, wording)
                        .forEach(flag -> entries.put(
                                features.names().get(flag.feature()),
                                derived(flag, wording, features.label(input.feature()))));
            }
            for (FlagWording flag : FlagWording.of(input, wording)) {
                ColumnWording own = column.flagEntries().get(flag.feature());
                if (own != null) {
                    entries.put(
                            features.names().get(flag.feature()),
                            new ReasonEntry(
                                    own.part(Part.CODE).orElse(null),
                                    own.part(Part.NEGATIVE).orElse(null),
                                    flag.extras().positive().orElse(null),
                                    flag.extras().suppress() || wording.suppress()));
                }
            }
        }
        return new WordedReasons(entries, byColumn);
    }

    private Problem fault(CompileCode code, Input input, String predicate) {
        return lines.fault(code, input.column(), "reason", Sentence.of(predicate));
    }

    /** The entry of a flag that has none of its own. */
    private static ReasonEntry derived(FlagWording flag, ColumnWording column, String label) {
        Optional<String> value = flag.special().map(ShortestDouble::brief);
        String suffix = value.map(
                        code -> "_SPECIAL_" + code.replace("-", "MINUS_").replace('.', '_'))
                .orElse("_MISSING");
        String fact =
                value.map(code -> label + " has the special code " + code).orElse("No value was given for " + label);
        return new ReasonEntry(
                flag.code()
                        .or(() -> column.part(Part.CODE).map(code -> code + suffix))
                        .orElse(null),
                flag.sentence().orElse(fact + ", which increased the estimated risk."),
                flag.extras().positive().orElse(fact + ", which reduced the estimated risk."),
                flag.extras().suppress() || column.suppress());
    }

    /** A feature has one adverse sentence, so a side's sentence serves only where that side alone can be adverse. */
    private static Optional<String> adverse(
            Input input, ColumnWording wording, Features features, Model model, Consumer<String> unclear) {
        Optional<String> eitherSide = wording.part(Part.NEGATIVE).or(() -> wording.part(Part.BOTH));
        if (wording.part(Part.LOW).isEmpty() && wording.part(Part.HIGH).isEmpty()) {
            return eitherSide;
        }
        boolean rises = follows(input, +1, features, model);
        boolean falls = follows(input, -1, features, model);
        if (rises && falls) {
            return eitherSide; // It has no effect, and is never a reason.
        }
        Part side = rises ? Part.HIGH : Part.LOW;
        Optional<String> sentence =
                (rises || falls ? wording.part(side) : Optional.<String>empty()).or(() -> eitherSide);
        if (sentence.isEmpty()) {
            unclear.accept(
                    rises || falls
                            ? "its " + side.spelling()
                                    + " values are the risky ones, but its reason has no sentence for "
                                    + side.spelling() + ". A generic sentence is used. Give one, or set a direction."
                            : "its effect turns, so neither low nor high is true of every adverse value. A notice picks the side,"
                                    + " but reasons_negative has one sentence, and gets a generic one. For that, give one that is true of either side as both, or set a direction.");
        }
        return sentence;
    }

    private static boolean follows(Input input, int direction, Features features, Model model) {
        List<Integer> directions = new ArrayList<>(Collections.nCopies(features.count(), 0));
        directions.set(input.feature(), direction);
        return new MonotoneClaim(model, directions, features).violation().isEmpty();
    }
}
