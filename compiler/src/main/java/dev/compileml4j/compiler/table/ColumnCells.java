package dev.compileml4j.compiler.table;

import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.stats.sample.ColumnStore;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects one column's cells in a single pass, so that its type can be decided from all of them. If its first values
 * are all plain numbers, or very many are, plain numbers are held as their values alone. Every other cell is held as a
 * {@link Spelling}.
 */
final class ColumnCells {
    /** With this many texts and hardly one repeated, a column is an identifier, and holding more would waste memory. */
    private static final int ENOUGH_TO_JUDGE = 100_000;

    private static final double HARDLY_REPEATED = 0.95;

    /** A spelling takes a few hundred bytes. Past its share of these, a column of nearly all numbers stops keeping theirs. */
    private static final int SPELT_NUMBERS_OF_A_TABLE = 200_000;

    private static final int FEWEST_SPELT_NUMBERS = 1000;

    private final TablePlan.Feature feature;
    private final int mostSpeltNumbers;

    private final ColumnStore store;

    /** By row: a number, the position of a spelling, or NaN where missing. */
    private final StoredNumbers.Builder cells;

    private final BitSet spelt = new BitSet();
    private final Map<String, Spelling> byText = new HashMap<>();
    private final List<Spelling> spellings = new ArrayList<>();
    private Optional<Dash> statedDash = Optional.empty();
    private boolean spellsNumbers;
    private boolean cutShort;
    private int present;
    private int plainSpellings;

    /** The table has so many feature columns, which share the room for spelt numbers. */
    ColumnCells(TablePlan.Feature feature, ColumnStore store, int columns) {
        mostSpeltNumbers = Math.max(FEWEST_SPELT_NUMBERS, SPELT_NUMBERS_OF_A_TABLE / columns);
        this.feature = feature;
        this.store = store;
        cells = new StoredNumbers.Builder(store);
    }

    /** @param numbers room for one from each row of the block */
    void add(Records block, int[] rows, double[] numbers) {
        int column = feature.column();
        if (present == 0) {
            statedDash = block.statedDash();
            spellsNumbers = feature.type().isCategory() || !arePlainNumbers(block, rows);
        } else if (plainSpellings > mostSpeltNumbers && spellings.size() - plainSpellings <= NumberColumn.FEW_NUMBERS) {
            spellsNumbers = feature.type().isCategory();
        }
        if (!spellsNumbers) {
            block.numbersOrNaN(column, numbers);
        }
        for (int at = 0; at < rows.length && !cutShort; at++) {
            int row = rows[at];
            double number = spellsNumbers ? Double.NaN : numbers[row];
            if (!Double.isNaN(number)) {
                present++;
                cells.add(number + 0.0);
            } else if (block.isMissing(row, column) && !isLabelOfModel(block, row)) {
                cells.add(Double.NaN);
            } else {
                present++;
                addSpelling(block, row);
            }
        }
    }

    private boolean isLabelOfModel(Records block, int row) {
        return feature.type() == ColumnType.MODEL_LABELS
                && feature.modelLabels().match(block.text(row, feature.column()));
    }

    private boolean arePlainNumbers(Records block, int[] rows) {
        int column = feature.column();
        return Arrays.stream(rows)
                .allMatch(row -> !Double.isNaN(block.numberOrNaN(row, column)) || block.isMissing(row, column));
    }

    private void addSpelling(Records block, int row) {
        String text = block.text(row, feature.column());
        Spelling spelling = byText.get(text);
        if (spelling == null) {
            spelling = new Spelling(text, spellings.size(), block, row, feature.column());
            byText.put(text, spelling);
            spellings.add(spelling);
            plainSpellings += Double.isNaN(block.numberOrNaN(row, feature.column())) ? 0 : 1;
            cutShort = spellings.size() == ENOUGH_TO_JUDGE && isSurelyAnIdentifier();
        }
        spelling.countRow();
        spelt.set(cells.rows());
        cells.add(spelling.position());
    }

    private boolean isSurelyAnIdentifier() {
        return feature.mayBeLeftOut()
                && spellings.stream()
                                .filter(spelling -> spelling.amount().isEmpty())
                                .count()
                        >= HARDLY_REPEATED * present;
    }

    ColumnStore store() {
        return store;
    }

    TablePlan.Feature feature() {
        return feature;
    }

    /** Whether only its first rows were collected, because they show it to be of no use. */
    boolean isCutShort() {
        return cutShort;
    }

    Optional<Dash> statedDash() {
        return statedDash;
    }

    /** The cells that are not missing. */
    int present() {
        return present;
    }

    /** In the order in which they first occur. */
    List<Spelling> spellings() {
        return spellings;
    }

    /** Whether every cell that is not missing has a spelling, as a column of categories needs. */
    boolean isAllSpelt() {
        return spelt.cardinality() == present;
    }

    /** The numbers that are held without their spelling. */
    DoubleStream unspeltNumbers() {
        double[] held = cells.build().toArray();
        return IntStream.range(0, held.length)
                .filter(row -> !spelt.get(row))
                .mapToDouble(row -> held[row])
                .filter(number -> !Double.isNaN(number));
    }

    /** Which of the rows from this one on have a spelling, counted from there. */
    BitSet speltFrom(int row) {
        return spelt.get(row, Math.max(row, spelt.length()));
    }

    @Nullable
    Spelling spellingAt(int row) {
        return spelt.get(row) ? spellings.get((int) cells.build().get(row)) : null;
    }

    /** A number for each row but those to skip, with NaN where missing. */
    double[] values(ToDoubleFunction<Spelling> valueOf, BitSet skipped) {
        double[] ofSpelling = spellings.stream().mapToDouble(valueOf).toArray();
        double[] values = cells.build().toArray();
        spelt.stream().forEach(row -> values[row] = ofSpelling[(int) values[row]]);
        return skipped.isEmpty()
                ? values
                : IntStream.range(0, values.length)
                        .filter(row -> !skipped.get(row))
                        .mapToDouble(row -> values[row])
                        .toArray();
    }

    /** The same in the store. A column of plain numbers is there already. */
    StoredNumbers stored(ToDoubleFunction<Spelling> valueOf, BitSet skipped) {
        return spelt.isEmpty() && skipped.isEmpty() ? cells.build() : StoredNumbers.of(values(valueOf, skipped), store);
    }

    /** Frees the memory of the spellings. */
    void clear() {
        byText.clear();
        spellings.clear();
    }
}
