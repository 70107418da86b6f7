package dev.compileml4j.compiler.table;

import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A column of words for true and false, perhaps with 1 and 0 among them. */
record BooleanColumn(ColumnCells cells) implements TypedColumn {
    static boolean fits(ColumnCells cells) {
        List<Spelling> spellings = cells.spellings();
        if (spellings.stream().allMatch(spelling -> spelling.value().isPresent())
                || spellings.stream()
                        .anyMatch(spelling -> LabelRule.truth(spelling.text()).isEmpty())
                || cells.unspeltNumbers().anyMatch(number -> number != 0 && number != 1)) {
            return false;
        }
        List<String> labels =
                new ArrayList<>(spellings.stream().map(Spelling::text).toList());
        cells.unspeltNumbers().distinct().forEach(number -> labels.add(number == 1 ? "1" : "0"));
        return LabelRule.saysTrueOrFalse(labels);
    }

    @Override
    public Column without(BitSet rows) {
        StoredNumbers values =
                cells.stored(spelling -> LabelRule.truth(spelling.text()).orElseThrow() ? 1 : 0, rows);
        return new Column.Numbers(cells.feature().name(), values, NumberForm.PLAIN, List.of(), true);
    }
}
