package dev.compileml4j.export.parity;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.LabelTable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Text on which a target that departs from the {@link LabelRule} would show it. Not all of it matches a label. */
final class LabelSpellings {
    /** So many labels get the spellings that test the rule itself, and not the label's own letters. */
    private static final int CLOSELY_TRIED = 3;

    private LabelSpellings() {}

    static List<String> of(Input.TextCategory category) {
        List<String> labels = new ArrayList<>(category.labels());
        if (category.isBoolean()) {
            labels.addAll(LabelRule.TRUE_KEYS);
            labels.addAll(LabelRule.FALSE_KEYS);
        }
        List<String> spellings = new ArrayList<>();
        labels.forEach(label -> spellings.addAll(variants(label)));
        labels.stream().limit(CLOSELY_TRIED).forEach(label -> spellings.addAll(paddedAndNearMisses(label)));
        LabelRule.MISSING_KEYS.forEach(marker -> spellings.add(marker.toUpperCase(Locale.ROOT)));
        spellings.addAll(List.of(" ", " null\t"));

        Map<String, Integer> codes = new LabelTable(category).codes();
        codes.keySet().stream()
                .filter(key -> codes.getOrDefault(key, 0) == LabelTable.REFUSED)
                .limit(CLOSELY_TRIED)
                .forEach(spellings::add);
        String unseen = "unseen";
        while (codes.containsKey(unseen)) {
            unseen += "x";
        }
        spellings.add(unseen);
        return spellings.stream().distinct().toList();
    }

    private static List<String> variants(String label) {
        return List.of(
                label,
                " " + label.toUpperCase(Locale.ROOT) + " ",
                Normalizer.normalize(label, Normalizer.Form.NFD),
                Normalizer.normalize(label, Normalizer.Form.NFC),
                label.matches("-?[0-9]+") ? label + ".0" : label);
    }

    private static List<String> paddedAndNearMisses(String label) {
        return List.of(
                "\t" + label + "\u00a0",
                "\u00a0 " + label + "\r",
                label.replace(' ', '\u00a0'),
                label + ".00",
                label + "\u2003",
                Normalizer.normalize(label, Normalizer.Form.NFD).replaceAll("\\p{M}", ""));
    }
}
