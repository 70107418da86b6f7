package dev.compileml4j.compiler;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.model.design.LabelSentence;
import dev.compileml4j.model.design.Treatment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a modeller sets by hand for one column. Everything else is fitted around it. Immutable.
 *
 * <pre>{@code
 * options.column("bureau_score", ColumnRecipe.builder()
 *         .cuts(List.of(580.0, 640.0, 700.0))
 *         .direction(-1)
 *         .special(-9, "no bureau file")
 *         .build());
 * }</pre>
 */
public final class ColumnRecipe {
    private static final int MAX_POINTS = 10_000;

    final ColumnDesign design;
    final ColumnWording wording;
    final List<Double> codes;
    final OptionalInt direction;
    final OptionalDouble baseline;

    private ColumnRecipe(Builder given) {
        design = new ColumnDesign(
                given.cuts, given.groups, given.points, given.missing, given.treatments, given.specialNames);
        wording = new ColumnWording(
                given.displayName,
                given.sentences,
                given.specialSentences,
                given.labelSentences,
                given.missingCode,
                given.specialCodes,
                given.missingExtras,
                given.specialExtras,
                given.suppress);
        codes = List.copyOf(given.codes);
        direction = given.direction;
        baseline = given.baseline;
    }

    /** Starts with everything automatic. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects one column's choices. A value that cannot be right throws {@link SettingException}. */
    public static final class Builder {
        private Optional<List<Double>> cuts = Optional.empty();
        private List<List<String>> groups = List.of();
        private List<Integer> points = List.of();
        private OptionalInt direction = OptionalInt.empty();
        private OptionalDouble baseline = OptionalDouble.empty();
        private Treatment missing = Treatment.Rule.LEARNED;
        private final Set<Double> codes = new TreeSet<>();
        private final Map<Double, Treatment> treatments = new TreeMap<>();
        private final Map<Double, String> specialNames = new TreeMap<>();
        private Optional<String> displayName = Optional.empty();
        private final Map<Part, String> sentences = new EnumMap<>(Part.class);
        private final Map<Double, String> specialSentences = new TreeMap<>();
        private final List<LabelSentence> labelSentences = new ArrayList<>();
        private Optional<String> missingCode = Optional.empty();
        private final Map<Double, String> specialCodes = new TreeMap<>();
        private FlagExtras missingExtras = FlagExtras.NONE;
        private final Map<Double, FlagExtras> specialExtras = new TreeMap<>();
        private boolean suppress;

        private Builder() {}

        /** A number's rising cuts. Each bin is up to and including its cut, and no cuts make one bin. */
        public Builder cuts(List<Double> rising) {
            require(
                    OptionRules.rises(rising, -Double.MAX_VALUE, Double.MAX_VALUE),
                    "cuts must be finite, and each greater than the one before");
            require(
                    rising.size() < ColumnDesign.MOST_BINS,
                    "cuts may make at most " + ColumnDesign.MOST_BINS + " bins");
            this.cuts = Optional.of(rising.stream().map(cut -> cut + 0.0).toList());
            return this;
        }

        /** The labels that share each line. This makes a column of numeric codes a category. */
        public Builder groups(List<List<String>> labels) {
            require(
                    !labels.isEmpty() && labels.stream().noneMatch(List::isEmpty),
                    "groups needs at least one group, and a label in each");
            Set<String> seen = new HashSet<>();
            labels.stream().flatMap(List::stream).forEach(label -> {
                require(!label.isBlank(), "groups has a blank label. Gaps are set with missing");
                require(seen.add(label), "groups has the label " + Records.quote(label) + " twice");
            });
            this.groups = labels.stream().map(List::copyOf).toList();
            return this;
        }

        /** Fixed points for each bin or group, higher for safer. Only their differences matter. */
        public Builder points(List<Integer> byBin) {
            require(!byBin.isEmpty(), "points needs a number for each bin or group");
            byBin.forEach(Builder::fixed);
            this.points = List.copyOf(byBin);
            return this;
        }

        /** +1 if risk may not fall as the number rises, -1 if it may not rise, 0 if it is free. By default the data decide. */
        public Builder direction(int sign) {
            require(sign >= -1 && sign <= 1, "direction takes -1, 0 or +1");
            this.direction = OptionalInt.of(sign);
            return this;
        }

        /** The reference of explanations, in place of the median. */
        public Builder baseline(double value) {
            require(Double.isFinite(value), "baseline must be a finite number");
            this.baseline = OptionalDouble.of(value + 0.0);
            return this;
        }

        /** How gaps score. */
        public Builder missing(GapTreatment treatment) {
            this.missing = Treatment.Rule.valueOf(treatment.name());
            return this;
        }

        /** Fixed points for gaps, on the same footing as {@link #points}, which must be given too. */
        public Builder missingPoints(int fixed) {
            this.missing = fixed(fixed);
            return this;
        }

        /** Adds a code that is no quantity, such as -9, with what people call it. */
        public Builder special(double code, String name) {
            specialNames.put(code(code), text(name));
            return this;
        }

        /** Adds a code that is no quantity, with how it scores. */
        public Builder special(double code, GapTreatment treatment) {
            require(treatment != GapTreatment.REJECT, "a special code cannot be rejected; only a gap can");
            treatments.put(code(code), Treatment.Rule.valueOf(treatment.name()));
            treatments.remove(code(code), Treatment.Rule.LEARNED);
            return this;
        }

        /** Adds a code that is no quantity, with fixed points on the same footing as {@link #points}. */
        public Builder specialPoints(double code, int fixed) {
            treatments.put(code(code), fixed(fixed));
            return this;
        }

        /** What reasons, the scorecard and the report call the column. */
        public Builder displayName(String name) {
            require(
                    name.strip().chars().noneMatch(Character::isISOControl),
                    "a display name must be one line, without control characters");
            this.displayName = Optional.of(text(name));
            return this;
        }

        /** The code of the column's reason. */
        public Builder reasonCode(String code) {
            return say(Part.CODE, code);
        }

        /** The adverse reason, if low values are the risky ones. */
        public Builder lowReason(String sentence) {
            return say(Part.LOW, sentence);
        }

        /** The adverse reason, if high values are the risky ones. */
        public Builder highReason(String sentence) {
            return say(Part.HIGH, sentence);
        }

        /** An adverse reason that is true of any number, so that it serves a notice on either side. */
        public Builder bothReason(String sentence) {
            return say(Part.BOTH, sentence);
        }

        /** Adds the adverse reason of a notice for these labels. They need not share a line of the scorecard. */
        public Builder groupReason(List<String> labels, String sentence) {
            require(!labels.isEmpty(), "a sentence for a group needs at least one label");
            labelSentences.add(new LabelSentence(labels, text(sentence)));
            return this;
        }

        /** The adverse reason of a notice for a rare or unseen label. */
        public Builder otherReason(String sentence) {
            return say(Part.OTHER, sentence);
        }

        /** The adverse reason where neither side's applies, as for a category or an effect that turns. */
        public Builder negativeReason(String sentence) {
            return say(Part.NEGATIVE, sentence);
        }

        /** The favourable reason. */
        public Builder positiveReason(String sentence) {
            return say(Part.POSITIVE, sentence);
        }

        /** The adverse reason for a gap. */
        public Builder missingReason(String sentence) {
            return say(Part.MISSING, sentence);
        }

        /** The adverse reason for one of the column's special codes. */
        public Builder specialReason(double code, String sentence) {
            specialSentences.put(finite(code), text(sentence));
            return this;
        }

        /** The code of a gap, which a notice otherwise gives under the column's code. */
        public Builder missingReasonCode(String code) {
            this.missingCode = Optional.of(text(code));
            return this;
        }

        /** The reason code of a special code, which a notice otherwise gives under the column's code. */
        public Builder specialReasonCode(double special, String code) {
            specialCodes.put(finite(special), text(code));
            return this;
        }

        /** The favourable reason for a gap. */
        public Builder missingPositiveReason(String sentence) {
            this.missingExtras = FlagExtras.ofPositive(text(sentence)).over(missingExtras);
            return this;
        }

        /** The favourable reason for one of the column's special codes. */
        public Builder specialPositiveReason(double code, String sentence) {
            specialExtras.put(
                    finite(code), FlagExtras.ofPositive(text(sentence)).over(extrasOf(code)));
            return this;
        }

        /** Whether a gap is never given as a reason. It still counts in the score. */
        public Builder suppressMissingReason(boolean never) {
            this.missingExtras = missingExtras.withSuppress(never);
            return this;
        }

        /** Whether one of the column's special codes is never given as a reason. It still counts in the score. */
        public Builder suppressSpecialReason(double code, boolean never) {
            specialExtras.put(finite(code), extrasOf(code).withSuppress(never));
            return this;
        }

        /** Whether the column is never given as a reason. It still counts in the score. */
        public Builder suppressReason(boolean never) {
            this.suppress = never;
            return this;
        }

        /** Whether its parts fit together is checked by {@link CompileOptions.Builder#build}. */
        public ColumnRecipe build() {
            return new ColumnRecipe(this);
        }

        Builder say(Part part, String sentence) {
            sentences.put(part, text(sentence));
            return this;
        }

        private FlagExtras extrasOf(double code) {
            return specialExtras.getOrDefault(finite(code), FlagExtras.NONE);
        }

        private double code(double code) {
            codes.add(finite(code));
            return finite(code);
        }

        private static double finite(double code) {
            require(Double.isFinite(code), "a special code must be a finite number");
            return code + 0.0;
        }

        private static Treatment fixed(int points) {
            require(
                    points >= -MAX_POINTS && points <= MAX_POINTS,
                    "points must lie between " + -MAX_POINTS + " and " + MAX_POINTS);
            return new Treatment.FixedPoints(points);
        }

        private static String text(String text) {
            require(!text.isBlank(), "a name, a code or a sentence cannot be blank");
            return text.strip();
        }

        private static void require(boolean holds, String otherwise) {
            if (!holds) {
                throw new SettingException(Sentence.of(otherwise));
            }
        }
    }
}
