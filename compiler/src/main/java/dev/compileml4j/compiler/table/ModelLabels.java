package dev.compileml4j.compiler.table;

import dev.compileml4j.formats.source.LabelSpelling;
import dev.compileml4j.runtime.contract.LabelRule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The text labels that an imported model knows in one column. */
public final class ModelLabels {
    public static final ModelLabels NONE = new ModelLabels(List.of(), LabelSpelling.AS_WRITTEN);

    private final Set<String> spellings = new HashSet<>();
    private final Map<String, String> labelOfKey = new HashMap<>();
    private final LabelSpelling spelling;
    private final boolean truths;

    public ModelLabels(List<String> labels, LabelSpelling spelling) {
        this.spelling = spelling;
        for (String label : labels) {
            spellings.add(spelling.apply(label).strip());
            labelOfKey.putIfAbsent(LabelRule.STANDARD.key(label), label);
        }
        labelOfKey.remove("");
        truths = areTruths(labels);
    }

    /** Whether these are just a word for true and its word for false. */
    public static boolean areTruths(List<String> labels) {
        return labels.size() == 2
                && LabelRule.saysTrueOrFalse(labels)
                && !LabelRule.truth(labels.get(0)).equals(LabelRule.truth(labels.get(1)));
    }

    boolean areTruths() {
        return truths;
    }

    /** Whether an artifact would read this text as one of the labels, even if it is a marker such as NA. */
    boolean match(String text) {
        return !labelOfKey.isEmpty() && labelOfKey.containsKey(LabelRule.STANDARD.key(text));
    }

    /** The label that an artifact would read this text as, where the model itself would not. */
    Optional<String> misspeltAs(String text) {
        return spellings.contains(spelling.apply(text).strip())
                ? Optional.empty()
                : Optional.ofNullable(labelOfKey.get(LabelRule.STANDARD.key(text)));
    }
}
