package dev.compileml4j.runtime.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelRuleTest {
    @ParameterizedTest
    @ValueSource(strings = {"München", "São Paulo", "Łódź", "Άγιος Νικόλαος", "Йошкар-Ола", "Đà Nẵng", "Երեան", "ながさき"})
    void caseAndCompositionDoNotMatter(String label) {
        String upper = label.toUpperCase(Locale.ROOT);
        assertThat(List.of(
                        upper,
                        Normalizer.normalize(label, Normalizer.Form.NFD),
                        Normalizer.normalize(upper, Normalizer.Form.NFD)))
                .map(LabelRule.STANDARD::key)
                .containsOnly(LabelRule.STANDARD.key(label));
    }

    @Test
    void accentsAndZerosThatTellLabelsApartAreKept() {
        assertThat(List.of("Munchen", "München", "1.1", "1.10", "01", "001", "1", "10", "a.0", "a"))
                .map(LabelRule.STANDARD::key)
                .doesNotHaveDuplicates();
    }

    @Test
    void noReplacementIsReplacedAgain() {
        String results = String.join("", LetterFolding.REPLACEMENTS.values());
        assertThat(results.chars())
                .noneMatch(c -> LetterFolding.REPLACEMENTS.containsKey((char) c.intValue()) || (c >= 'A' && c <= 'Z'));
    }

    @Test
    void aTablesOwnReplacementsMatchWhatTheWholeRuleDoes() {
        LabelTable table =
                new LabelTable(new Input.TextCategory("c", 0, OptionalInt.empty(), List.of("ü", "Σé", "ж u", "e")));
        String alphabet = "uüÜ\u0308σςΣeéÉ\u0301жЖ \u00a0öÖ";
        Map<Character, String> replacements = table.replacements();
        Random random = new Random(1);
        int matches = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            String label = random.ints(1 + random.nextInt(3), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining());
            String key = LabelRule.PLAIN.key(label);
            for (Map.Entry<Character, String> replacement : replacements.entrySet()) {
                key = key.replace(replacement.getKey().toString(), replacement.getValue());
            }
            assertThat(table.codes().get(key)).as(label).isEqualTo(table.codeOf(label));
            matches += table.codes().getOrDefault(key, -1) >= 0 ? 1 : 0;
        }
        assertThat(matches).isGreaterThan(1000);
    }

    @Test
    void onlyAPairOfWordsSaysTrueOrFalse() {
        assertThat(List.of(List.of("t", "F"), List.of("Yes", "no", "1"), List.of("Y")))
                .allMatch(LabelRule::saysTrueOrFalse);
        assertThat(List.of(List.of("F", "Y"), List.of("F", "M"), List.of("Y", "N", "U")))
                .noneMatch(LabelRule::saysTrueOrFalse);
    }
}
