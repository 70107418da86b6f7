package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Amount;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A column of categories. Spellings with one key are one label, which is stored as it was first written. */
record LabelColumn(ColumnCells cells) implements TypedColumn {
    /** A double holds 15 digits for certain, so a longer code could be taken for its neighbour. */
    private static final Pattern SHORT_NUMERAL = Pattern.compile("[-+]?\\d{0,15}([.,]\\d+)?");

    @Override
    public Column without(BitSet rows) {
        double[] positions = cells.values(Spelling::position, rows);
        // Labels are numbered as the remaining rows meet them, so that a row that was set aside leaves no trace.
        List<Spelling> labels = new ArrayList<>();
        Map<String, Integer> labelOfKey = new HashMap<>();
        LabelRule.MISSING_KEYS.stream()
                .filter(key -> !cells.feature().modelLabels().match(key))
                .forEach(key -> labelOfKey.put(key, Column.Labels.MISSING));
        Function<Spelling, Integer> labelOf =
                spelling -> labelOfKey.computeIfAbsent(LabelRule.STANDARD.key(spelling.text()), key -> {
                    labels.add(spelling);
                    return labels.size() - 1;
                });
        Map<Spelling, Integer> labelOfSpelling = new HashMap<>();
        int[] labelOfRow = new int[positions.length];
        Arrays.setAll(
                labelOfRow,
                row -> Double.isNaN(positions[row])
                        ? Column.Labels.MISSING
                        : labelOfSpelling.computeIfAbsent(cells.spellings().get((int) positions[row]), labelOf));
        String name = cells.feature().name();
        ColumnType type = cells.feature().type();
        if (type == ColumnType.MODEL_LABELS || (type != ColumnType.MODEL_CODES && !areDistinctNumbers(labels))) {
            return new Column.Labels(name, labels.stream().map(Spelling::text).toList(), labelOfRow);
        }
        double[] codes = labels.stream().mapToDouble(LabelColumn::number).toArray();
        double[] codeOfRow = Arrays.stream(labelOfRow)
                .mapToDouble(label -> label == Column.Labels.MISSING ? Double.NaN : codes[label])
                .toArray();
        return new Column.Codes(name, StoredNumbers.of(codeOfRow, cells.store()));
    }

    /** The spellings that an imported model tells from one of its labels, where an artifact would not. */
    @Override
    public Map<Spelling, CellFault> strays() {
        Map<Spelling, CellFault> strays = new LinkedHashMap<>();
        for (Spelling spelling : cells.spellings()) {
            cells.feature()
                    .modelLabels()
                    .misspeltAs(spelling.text())
                    .ifPresent(
                            label -> strays.put(
                                    spelling,
                                    new CellFault(
                                            CompileCode.LABELS_WOULD_MERGE,
                                            Sentence.of(
                                                    "is not the category " + Records.quote(label)
                                                            + " to the model, but would be to an artifact. Spell it as the model does"))));
        }
        return strays;
    }

    /** Codes match as numbers, however a database holds them, unless that would merge 1.1 with 1.10, or 01 with 001. */
    private static boolean areDistinctNumbers(List<Spelling> labels) {
        return labels.stream()
                        .allMatch(label -> SHORT_NUMERAL.matcher(label.text()).matches()
                                && label.value().isPresent())
                && labels.stream().mapToDouble(LabelColumn::number).distinct().count()
                        == labels.stream()
                                .map(label ->
                                        LabelRule.STANDARD.key(label.text().replace(',', '.')))
                                .distinct()
                                .count();
    }

    private static double number(Spelling label) {
        return label.value().map(Amount.Value::number).orElse(Double.NaN) + 0.0;
    }
}
