package dev.compileml4j.export.program;

import dev.compileml4j.export.ProgramExport.Language;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Tree;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded records as the cells of a table, and each way in which a caller of an export could hold a cell. */
public final class RandomRecords {
    /** What strays are made of: the characters at which the rule for labels could go either way. */
    private static final List<String> PIECES = List.of(
            " ",
            "\t",
            "\u001f",
            "\u00a0",
            "\u2003",
            "\u0085",
            "\u007f",
            "-",
            "+",
            ".",
            "0",
            "0",
            ".0",
            "1",
            "2",
            "3",
            "a",
            "A",
            "b",
            "Z",
            "@",
            "[",
            "N",
            "n",
            "\\",
            "\u0308",
            "\u00dc",
            "\u00e0",
            "\u03a3",
            "\u0130",
            "\u212a",
            "\u1f82",
            "\u30ab\u3099",
            "\ufffd",
            "\uD83D\uDE00");

    private final ArtifactContent content;
    private final Random random;

    public RandomRecords(ArtifactContent content, long seed) {
        this.content = content;
        this.random = new Random(seed);
    }

    /** Numbers have at most six digits, so that a float, a packed field and a double all hold them. */
    public List<String> next() {
        return content.features().inputs().stream().map(this::cell).toList();
    }

    private String cell(Input input) {
        if (random.nextInt(25) == 0) {
            return "";
        }
        if (input instanceof Input.TextCategory category) {
            String label = pick(category.labels());
            return random.nextInt(12) > 0 ? label : pick(List.of(stray(), label + stray(), stray() + label));
        }
        double value = pick(landmarks(input));
        BigDecimal near = BigDecimal.valueOf(value)
                .round(new MathContext(6))
                .setScale(KitValue.DECIMAL_PLACES, RoundingMode.DOWN);
        return near.stripTrailingZeros().toPlainString();
    }

    private List<Double> landmarks(Input input) {
        List<Double> values = new ArrayList<>(List.of(0.0, 1.0, random.nextGaussian() * 50));
        if (input instanceof Input.NumericCategory category) {
            List.of(1, 2, 3).forEach(again -> values.addAll(category.values()));
        } else if (input instanceof Input.Numeric number) {
            number.specialValues().forEach(special -> values.add(special.value()));
            number.range().ifPresent(range -> values.addAll(List.of(range.least(), range.greatest())));
            for (Tree tree : content.model().trees()) {
                if (!tree.isLeaf(0) && tree.feature(0) == input.feature() && Math.abs(tree.threshold(0)) < 1e9) {
                    values.add(tree.threshold(0));
                }
            }
        }
        return values;
    }

    String stray() {
        StringBuilder text = new StringBuilder();
        for (int pieces = random.nextInt(1, 5); pieces > 0; pieces--) {
            text.append(pick(PIECES));
        }
        return text.toString();
    }

    /** Ways that must all get the cell's own decision. */
    List<KitValue> holdings(Input input, String cell, Language language) {
        List<KitValue> ways = new ArrayList<>();
        if (cell.isEmpty()) {
            ways.add(KitValue.MISSING);
            if (language == Language.JAVA || InputTables.takesText(input)) {
                ways.addAll(Stream.of("", " \u00a0", "n/a", "NULL", "\\N")
                        .map(KitValue::text)
                        .toList());
            }
            if (!(input instanceof Input.TextCategory)) {
                ways.addAll(List.of(KitValue.number(Double.NaN), KitValue.single(Float.NaN)));
            }
        } else if (input instanceof Input.TextCategory category) {
            spellings(category, cell).forEach(spelling -> ways.add(KitValue.text(spelling)));
            if (category.isBoolean()) {
                LabelRule.truth(cell).ifPresent(truth -> ways.addAll(truths(truth, language)));
            }
        } else {
            ways.addAll(numbers(cell, language));
            if (InputTables.takesText(input) && cell.matches("[01]")) {
                ways.addAll(truths(cell.equals("1"), language));
            }
        }
        return ways;
    }

    private static List<String> spellings(Input.TextCategory category, String cell) {
        List<String> spellings = new ArrayList<>(List.of(cell, "  " + cell + "\r\n", "\u00a0" + cell + "\u00a0"));
        if (category.rule() == LabelRule.STANDARD && category.labels().contains(cell)) {
            spellings.add(cell.toUpperCase(Locale.ROOT));
            spellings.add(Normalizer.normalize(cell, Normalizer.Form.NFD));
            spellings.add(cell.replace(' ', '\u00a0'));
            spellings.add(cell.matches("-?[0-9]+") ? cell + ".000" : cell);
        }
        return spellings;
    }

    private static List<KitValue> truths(boolean truth, Language language) {
        List<KitValue> ways = new ArrayList<>(numbers(truth ? "1" : "0", language));
        ways.add(KitValue.bool(truth));
        String words = truth ? "TRUE t Yes y 1 1.0" : "False F no N 0 0.00";
        Stream.of(words.split(" ", -1)).forEach(word -> ways.add(KitValue.text(word)));
        return ways;
    }

    private static List<KitValue> numbers(String digits, Language language) {
        List<KitValue> ways = new ArrayList<>(
                List.of(KitValue.number(Double.parseDouble(digits)), KitValue.single(Float.parseFloat(digits))));
        if (language != Language.C) {
            ways.add(KitValue.decimal(new BigDecimal(digits)));
        }
        if (language == Language.JAVA) {
            ways.add(KitValue.text(" " + digits));
        }
        return ways;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
