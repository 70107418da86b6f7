package dev.compileml4j.data.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Collects a two-valued outcome column, in file order, and works out which value is the bad one. Letter case does not
 * matter, and numbers compare as numbers.
 */
public final class Outcomes {
    /** The pairs that need no stated bad value, from bad to good. */
    private static final Map<String, String> USUAL =
            Map.of("1", "0", "true", "false", "t", "f", "yes", "no", "y", "n", "bad", "good");

    /** Three zeros could be thousands. */
    private static final Pattern ZERO_FRACTION = Pattern.compile("^(\\d),(?!000$)0+$");

    private final Header header;
    private final int column;
    private final Optional<String> statedBad;
    private final List<Value> values = new ArrayList<>();
    private final BitSet isSecondValue = new BitSet();
    private int size;

    private record Value(String key, String written) {}

    public Outcomes(Header header, int column, Optional<String> badValue) {
        this.header = header;
        this.column = column;
        this.statedBad = badValue;
    }

    /**
     * Takes the row's outcome.
     *
     * @return false, and takes nothing, if the row has none
     * @throws BadRowException at a third value
     */
    public boolean add(Records block, int row) {
        if (block.isMissing(row, column)) {
            return false;
        }
        String key = key(block, row, column);
        int index = indexOf(key);
        if (index < 0) {
            if (values.size() == 2) {
                throw block.badCell(
                        row,
                        column,
                        TableCode.THIRD_OUTCOME,
                        Sentence.of("is a third outcome, after " + listing()
                                + ". An outcome has two values: correct the cell, or"
                                + " leave it empty if the outcome is not known"));
            }
            index = values.size();
            values.add(new Value(key, block.text(row, column)));
        }
        isSecondValue.set(size++, index == 1);
        return true;
    }

    /**
     * For each row taken, 1 if it is bad and 0 if it is good.
     *
     * @throws TableException if it is not clear which value is the bad one
     */
    public double[] flags() {
        int bad = indexOf(badValue());
        return IntStream.range(0, size)
                .mapToDouble(row -> (isSecondValue.get(row) ? 1 : 0) == bad ? 1 : 0)
                .toArray();
    }

    /** The bad value in lower case, or as a plain number: the same however the file spells it. */
    public String badValue() {
        return statedBad.map(this::checked).orElseGet(this::usualBad);
    }

    /** Refuses a column in which good or bad never occurs. */
    public void requireBothClasses() {
        if (values.size() < 2) {
            throw fault(
                    TableCode.ONE_OUTCOME,
                    Sentence.of((values.isEmpty() ? "has no values" : "has only one class, " + listing())
                                    + ". Both good and bad rows are needed: check ")
                            .then(Setting.OUTCOME_COLUMN)
                            .then(", and how the rows were selected"));
        }
    }

    private String checked(String stated) {
        String key = key(Records.of("the bad value", List.of("value"), List.of(stated)), 0, 0);
        if (values.size() == 2 && indexOf(key) < 0) {
            throw fault(
                    TableCode.UNKNOWN_BAD_VALUE,
                    Sentence.of("holds " + listing() + ", but never the bad value " + Records.quote(stated)
                                    + ". Give one of those with ")
                            .then(Setting.BAD_VALUE));
        }
        return key;
    }

    private String usualBad() {
        return USUAL.keySet().stream()
                .sorted()
                .filter(bad -> values.stream()
                        .allMatch(
                                value -> value.key().equals(bad) || value.key().equals(USUAL.get(bad))))
                .findFirst()
                .orElseThrow(() -> fault(
                        TableCode.UNKNOWN_BAD_VALUE,
                        Sentence.of("holds " + listing() + ". Say which is the bad outcome with ")
                                .then(Setting.BAD_VALUE)));
    }

    private int indexOf(String key) {
        for (int index = 0; index < values.size(); index++) {
            if (values.get(index).key().equals(key)) {
                return index;
            }
        }
        return -1;
    }

    private static String key(Records block, int row, int column) {
        if (block.kind(row, column) != CellKind.NUMBER) {
            String text = block.text(row, column).toLowerCase(Locale.ROOT);
            // The table's decimal mark may be unknown, if every feature is a whole number.
            return ZERO_FRACTION.matcher(text).replaceFirst("$1");
        }
        double number = block.number(row, column);
        return number == (int) number
                ? Integer.toString((int) number)
                : block.text(row, column).replace(',', '.');
    }

    private String listing() {
        return values.stream().map(value -> Records.quote(value.written())).collect(Collectors.joining(" and "));
    }

    private TableException fault(TableCode code, Sentence predicate) {
        Sentence subject = Sentence.of("the outcome column " + header.describe(column) + " ");
        return new TableException(
                Problem.of(code, subject.then(predicate)).inFile(header.table()).inColumn(header.name(column)));
    }
}
