package dev.compileml4j.export.pmml;

import static dev.compileml4j.export.pmml.PmmlMarkup.apply;
import static dev.compileml4j.export.pmml.PmmlMarkup.text;
import static dev.compileml4j.export.pmml.PmmlMarkup.when;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.LabelTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.dmg.pmml.DataType;
import org.dmg.pmml.DerivedField;
import org.dmg.pmml.Expression;
import org.dmg.pmml.FieldRef;
import org.dmg.pmml.OpType;

/**
 * The derived fields that turn any spelling of a label into the stored one, by its {@link LabelRule} and its {@link
 * LabelTable}.
 *
 * <p>The standard's {@code trimBlanks} and {@code lowercase} are of no use here. They leave it to the engine what a blank
 * is, and which letters have a case in which locale. So each letter that matters is replaced on its own.
 */
final class LabelFields {
    /** In this and the next, the group is what stays. Some engines take an empty constant for a missing value. */
    private static final String PADDED = "\\A[\\x01-\\x20\\xA0]*([\\s\\S]*?)[\\x01-\\x20\\xA0]*\\z";

    private static final String WHOLE_WITH_ZERO_FRACTION = "\\A(-?[0-9]+)\\.0+\\z";
    private static final String ANY_CHARACTER = "[\\s\\S]";
    private static final Pattern WHOLE = Pattern.compile("-?[0-9]+");

    /** Keeps the elements from nesting deeper than parsers allow. */
    private static final int REPLACEMENTS_A_STEP = 26;

    private final Input.TextCategory category;
    private final DistinctNames names;
    private final LabelTable table;
    private final List<DerivedField> fields = new ArrayList<>();
    private final List<String> labels;
    private final Optional<String> refusedLabel;

    LabelFields(Input.TextCategory category, DistinctNames names) {
        this.category = category;
        this.names = names;
        this.table = new LabelTable(category);
        this.labels = category.labels().stream()
                .map(label -> XmlText.checked("the label", label).replaceAll(PADDED, "$1"))
                .toList();
        if (labels.contains("")) {
            throw ExportCode.PMML_TEXT_UNSUPPORTED.refusal("the column \"" + category.column()
                    + "\" has a blank label, which an engine may take for a missing value. Name it, and compile again");
        }
        DistinctNames standIns = new DistinctNames(labels);
        this.refusedLabel = table.codes().containsValue(LabelTable.REFUSED)
                ? Optional.of(standIns.claim("(a number in place of a label)"))
                : Optional.empty();
        addLabel(addKey(), standIns.claim("(other)"));
    }

    /** The last is the label. */
    List<DerivedField> fields() {
        return fields;
    }

    /** What the last field gives for each known label, in the category's order. */
    List<String> labels() {
        return labels;
    }

    /** What it gives for a number that could be a code. */
    Optional<String> refusedLabel() {
        return refusedLabel;
    }

    private String addKey() {
        // A function of text may fail on a missing value, so a word stands in until the last step.
        Expression key =
                apply("replace", new FieldRef(category.column()).setMapMissingTo("na"), text(PADDED), text("$1"));
        int nested = 0;
        for (Map.Entry<Character, String> letter : replacements().entrySet()) {
            if (nested++ == REPLACEMENTS_A_STEP) {
                key = new FieldRef(addStep(key));
                nested = 1;
            }
            key = apply("replace", key, text(letter.getKey().toString()), text(letter.getValue()));
        }
        if (category.rule().dropsZeroFraction()
                && table.codes().keySet().stream().anyMatch(WHOLE.asMatchPredicate())) {
            key = apply("replace", key, text(WHOLE_WITH_ZERO_FRACTION), text("$1"));
        }
        return add("key", key).requireName();
    }

    /** A letter that could lead to no key is left out. */
    private SortedMap<Character, String> replacements() {
        SortedMap<Character, String> replacements = new TreeMap<>(table.replacements());
        String keys = String.join("", table.codes().keySet());
        for (char small = 'a'; small <= 'z'; small++) {
            if (keys.indexOf(small) >= 0) {
                replacements.put((char) (small - 'a' + 'A'), String.valueOf(small));
            }
        }
        return replacements;
    }

    private void addLabel(String key, String otherLabel) {
        Map<Integer, String> labelOfCode = new HashMap<>();
        for (int position = 0; position < labels.size(); position++) {
            labelOfCode.put(category.code(position), labels.get(position));
        }
        refusedLabel.ifPresent(label -> labelOfCode.put(LabelTable.REFUSED, label));
        Map<String, String> labelOfKey = new LinkedHashMap<>();
        List<Expression> gapWords = new ArrayList<>();
        table.codes().forEach((known, code) -> {
            String label = labelOfCode.get(code);
            if (label != null) {
                labelOfKey.put(known, label);
            } else if (!known.isEmpty()) {
                gapWords.add(text(known));
            }
        });
        Expression label = labelOfKey.isEmpty()
                ? text(otherLabel)
                : PmmlMarkup.mapping(key, labelOfKey, DataType.STRING).setDefaultValue(otherLabel);
        if (!gapWords.isEmpty()) {
            label = when(
                    apply("isNotIn", new FieldRef(key)).addExpressions(gapWords.toArray(Expression[]::new)), label);
        }
        label = when(apply("matches", new FieldRef(key), text(ANY_CHARACTER)), label);
        add("label", when(apply("isNotMissing", new FieldRef(category.column())), label))
                .addExtensions(PmmlMarkup.extension("label_of", category.column()));
    }

    private String addStep(Expression text) {
        return add("step " + (fields.size() + 1), text).requireName();
    }

    private DerivedField add(String role, Expression text) {
        String name = names.claim(category.column() + " (" + role + ")");
        DerivedField field = new DerivedField(name, OpType.CATEGORICAL, DataType.STRING, text);
        fields.add(field);
        return field;
    }
}
