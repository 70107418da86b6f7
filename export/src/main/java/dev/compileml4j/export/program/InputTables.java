package dev.compileml4j.export.program;

import static dev.compileml4j.export.program.Constant.Kind.AMOUNT;
import static dev.compileml4j.export.program.Constant.Kind.INDEX;
import static dev.compileml4j.export.program.Constant.Kind.KEY;
import static dev.compileml4j.export.program.Constant.Kind.REAL;
import static dev.compileml4j.export.program.Constant.Kind.TEXT;
import static dev.compileml4j.export.program.Constant.NO_ROW;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.LabelTable;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The input contract, as the tables with which a generated program does what the runtime's encoder does. */
final class InputTables {
    // The templates test these numbers.
    private static final int NUMBER = 0;
    private static final int NUMERIC_CATEGORY = 1;
    private static final int TEXT_CATEGORY = 2;
    private static final int BOOLEAN = 3;

    private static final Comparator<String> BY_BYTES =
            Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned);

    final ConstantTable inputs = new ConstantTable(
            "input",
            "The columns of a record. Kind 0 is a number, 1 a category written as a number, 2 one written as text, and"
                    + " 3 a boolean. Least and greatest bound the numbers seen in training, or the codes. Unmatched is"
                    + " what an unknown label becomes: a code, -1 for missing, or -2 for refused. Required is 1 where a gap refuses the record.",
            TEXT.named("name"),
            AMOUNT.named("kind"),
            INDEX.named("feature"),
            INDEX.named("missing_flag"),
            REAL.named("least"),
            REAL.named("greatest"),
            REAL.named("unmatched"),
            INDEX.named("first_number"),
            INDEX.named("last_number"),
            INDEX.named("first_label"),
            INDEX.named("last_label"),
            AMOUNT.named("folds_letters"),
            AMOUNT.named("drops_zeros"),
            AMOUNT.named("required"));
    final ConstantTable numbers = new ConstantTable(
            "known_number",
            "In rising order for each column: special values, which become the baseline and may set a flag feature, and"
                    + " numeric categories, which become their code.",
            REAL.named("value"),
            REAL.named("becomes"),
            INDEX.named("flag"));
    final ConstantTable labels = new ConstantTable(
            "known_label",
            "In the order of their UTF-8 bytes for each column: the keys of labels, and what each becomes: a code, -1"
                    + " for missing, or -2 for refused.",
            KEY.named("key"),
            REAL.named("becomes"));
    private final SortedMap<Character, String> replacements = new TreeMap<>();
    private final Features features;

    InputTables(Features features) {
        this.features = features;
        features.inputs().forEach(this::add);
    }

    /** Whether a caller can give this input as text. */
    static boolean takesText(Input input) {
        return input instanceof Input.TextCategory
                || (input instanceof Input.Numeric number && number.form().readsBooleans());
    }

    /** One table serves every column, since a replacement that a column does not need leads to none of its keys. */
    ConstantTable letters() {
        ConstantTable table = new ConstantTable(
                "letter",
                "In rising order: the characters beyond ASCII that a key has in lower case, with any accent as a"
                        + " separate mark.",
                KEY.named("given"),
                KEY.named("folded"));
        replacements.forEach((letter, folded) -> table.add(letter.toString(), folded));
        return table;
    }

    ConstantTable owners() {
        ConstantTable table =
                new ConstantTable("owner", "The column that each feature comes from.", INDEX.named("input"));
        SortedMap<Integer, Integer> owners = new TreeMap<>();
        for (int position = 0; position < features.inputs().size(); position++) {
            for (int feature : features.inputs().get(position).features()) {
                owners.put(feature, position);
            }
        }
        owners.values().forEach(table::add);
        return table;
    }

    private void add(Input input) {
        int firstNumber = numbers.size();
        int firstLabel = labels.size();
        addNumbers(input);
        addLabels(input);
        LabelRule rule = input instanceof Input.TextCategory category ? category.rule() : LabelRule.BOOLEAN;
        NumberRange range = range(input);
        inputs.add(
                input.column(),
                kind(input),
                input.feature(),
                input.missingFlag().orElse(NO_ROW),
                range.least(),
                range.greatest(),
                unmatched(input),
                firstNumber,
                numbers.size() - 1,
                firstLabel,
                labels.size() - 1,
                rule == LabelRule.STANDARD ? 1 : 0,
                rule.dropsZeroFraction() ? 1 : 0,
                features.requires(input) ? 1 : 0);
    }

    private static int kind(Input input) {
        if (input instanceof Input.TextCategory category) {
            return category.isBoolean() ? BOOLEAN : TEXT_CATEGORY;
        }
        return input instanceof Input.Numeric ? NUMBER : NUMERIC_CATEGORY;
    }

    private static NumberRange range(Input input) {
        if (input instanceof Input.Numeric number) {
            return number.range().orElse(new NumberRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
        }
        return new NumberRange(0, ((Input.Category) input).codes() - 1);
    }

    private int unmatched(Input input) {
        Unmatched unmatched = input instanceof Input.Category category ? category.unmatched() : Unmatched.REFUSED;
        if (unmatched instanceof Unmatched.Other other) {
            return other.code();
        }
        return unmatched instanceof Unmatched.AsMissing && !features.requires(input)
                ? LabelTable.MISSING
                : LabelTable.REFUSED;
    }

    private void addNumbers(Input input) {
        record Target(double becomes, int flag) {}
        SortedMap<Double, Target> known = new TreeMap<>();
        if (input instanceof Input.NumericCategory category) {
            category.values().forEach(value -> known.put(value + 0.0, new Target(category.code(known.size()), NO_ROW)));
        } else if (input instanceof Input.Numeric number) {
            double baseline = features.baseline().get(input.feature());
            for (Input.SpecialValue special : number.specialValues()) {
                int flag = special.flag().orElse(NO_ROW);
                known.put(special.value() + 0.0, new Target(baseline, flag));
            }
        }
        numbers.heading(input.column());
        known.forEach((value, to) -> numbers.add(value, to.becomes(), to.flag()));
    }

    private void addLabels(Input input) {
        Map<String, Integer> codes = new TreeMap<>(BY_BYTES);
        if (input instanceof Input.TextCategory category) {
            LabelTable table = new LabelTable(category);
            codes.putAll(table.codes());
            replacements.putAll(table.replacements());
        } else if (takesText(input)) {
            LabelRule.TRUE_KEYS.forEach(key -> codes.put(key, 1));
            LabelRule.FALSE_KEYS.forEach(key -> codes.put(key, 0));
            LabelRule.MISSING_KEYS.forEach(key -> codes.put(key, LabelTable.MISSING));
        }
        labels.heading(input.column());
        codes.forEach((key, code) -> labels.add(key, code));
    }
}
