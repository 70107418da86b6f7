package dev.compileml4j.stats.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.CellKind;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The two values of an outcome column, in the order met, and which of them is the bad one. Letter case does not matter, and
 * numbers compare as numbers.
 */
final class OutcomeValues {
    /** The pairs that need no stated bad value, from bad to good. */
    private static final Map<String, String> USUAL =
            Map.of("1", "0", "true", "false", "t", "f", "yes", "no", "y", "n", "bad", "good");

    /** A digit with a decimal comma and only zeros after it. Exactly three zeros could be thousands. */
    private static final Pattern ZERO_FRACTION = Pattern.compile("^(\\d),(?!000$)0+$");

    private final Header header;
    private final int column;
    private final Optional<String> statedBad;
    private final List<String> keys = new ArrayList<>();
    private final List<String> asWritten = new ArrayList<>();

    OutcomeValues(Header header, int column, Optional<String> statedBad) {
        this.header = header;
        this.column = column;
        this.statedBad = statedBad;
    }

    OutcomeValues copy() {
        OutcomeValues copy = new OutcomeValues(header, column, statedBad);
        copy.keys.addAll(keys);
        copy.asWritten.addAll(asWritten);
        return copy;
    }

    boolean isMissing(Records block, int row) {
        return block.isMissing(row, column);
    }

    /**
     * Takes a row that has an outcome, and returns 0 if its value is the first one met, or 1 if it is the second.
     *
     * @throws BadRowException at a third value
     */
    int add(Records block, int row) {
        String key = key(block, row, column);
        if (!keys.contains(key)) {
            if (keys.size() == 2) {
                throw block.badCell(
                        row,
                        column,
                        OutcomeCode.THIRD_OUTCOME,
                        Sentence.of("is a third outcome, after " + listing()
                                + ". An outcome has two values: correct the cell,"
                                + " or leave it empty if the outcome is not known"));
            }
            keys.add(key);
            asWritten.add(block.text(row, column));
        }
        return keys.indexOf(key);
    }

    /** What {@link #add} returns for a bad row, or -1 if none was met. */
    int badIndex() {
        return keys.indexOf(badValue());
    }

    /**
     * The bad value in lower case, or as a plain number: the same however the file spells it.
     *
     * @throws TableException if it is not clear which value is the bad one
     */
    String badValue() {
        return statedBad.map(this::checked).orElseGet(this::usualBad);
    }

    void requireBothClasses() {
        if (keys.size() < 2) {
            throw new TableException(problem(
                    OutcomeCode.ONE_OUTCOME,
                    Sentence.of((keys.isEmpty() ? "has no values" : "has only one class, " + listing())
                                    + ". Both good and bad rows are needed: check ")
                            .then(Setting.OUTCOME_COLUMN)
                            .then(", and how the rows were selected")));
        }
    }

    /** A problem of the whole column. The predicate follows the column's name in a sentence. */
    Problem problem(OutcomeCode code, Sentence predicate) {
        String name = header.name(column);
        Sentence subject = Sentence.of("the outcome column " + Records.quote(name) + " ");
        return header.problem(code, name, subject.then(predicate));
    }

    private String checked(String stated) {
        String key = key(Records.of("the bad value", List.of("value"), List.of(stated)), 0, 0);
        if (keys.size() == 2 && !keys.contains(key)) {
            throw unknownBadValue(", but never the bad value " + Records.quote(stated) + ". Give one of those with ");
        }
        return key;
    }

    private String usualBad() {
        return USUAL.keySet().stream()
                .sorted()
                .filter(bad -> keys.stream().allMatch(key -> key.equals(bad) || key.equals(USUAL.get(bad))))
                .findFirst()
                .orElseThrow(() -> unknownBadValue(". Say which is the bad outcome with "));
    }

    private TableException unknownBadValue(String advice) {
        return new TableException(problem(
                OutcomeCode.UNKNOWN_BAD_VALUE,
                Sentence.of("holds " + listing() + advice).then(Setting.BAD_VALUE)));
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
        return asWritten.stream().map(Records::quote).collect(Collectors.joining(" and "));
    }
}
