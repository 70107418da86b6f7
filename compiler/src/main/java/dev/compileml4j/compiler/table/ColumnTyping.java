package dev.compileml4j.compiler.table;

import static dev.compileml4j.compiler.table.NumberColumn.FEW_NUMBERS;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Units;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Decides from all of a column's cells whether it holds numbers, booleans or categories, or is of no use. */
final class ColumnTyping {
    private static final String DATES = "holds dates, which will not recur";
    private static final String IDENTIFIER = "looks like an identifier";
    private static final String LONG_CODES = "holds codes with more digits than a number keeps";

    /** Such as 10+ years, &lt; 1 year, 1-5 and 3 or more. */
    private static final Pattern RANGE = Pattern.compile(
            "(?i)([<>\u2264\u2265]=?|under|over|up to|less than|more than) ?\\p{Sc}?\\d.*"
                    + "|\\p{Sc}?\\d[\\d.,]*%? ?(\\+|([-\u2013]|to) ?\\p{Sc}?\\d|(\\p{L}+ )?(or|and) (more|less|over|above|under)).*");

    /** Digits with a fraction or with groups of thousands, as no code has. */
    private static final Pattern FIGURE = Pattern.compile("\\d+([.,]\\d+)+");

    /** A word that follows this many different numbers is a unit, unless more words than this do so. */
    private static final int NUMBERS_OF_A_UNIT = 3;

    private static final double MOST = 0.9;

    private final ColumnCells cells;
    private final TablePlan.Feature feature;
    private final Consumer<Problem> warnings;

    /** The spellings that are meant as numbers, and those that are mere text. A dash is neither. */
    private final List<Spelling> numbers;

    private final List<Spelling> texts;

    private ColumnTyping(ColumnCells cells, Consumer<Problem> warnings) {
        this.cells = cells;
        this.feature = cells.feature();
        this.warnings = warning -> warnings.accept(warning.inColumn(feature.name()));
        Predicate<String> isUnit = unitTest(cells.spellings());
        Map<Boolean, List<Spelling>> isNumber = cells.spellings().stream()
                .filter(spelling -> !spelling.isDash())
                .collect(Collectors.partitioningBy(spelling ->
                        spelling.amount().isPresent() && isUnit.test(spelling.unit()) && !isRange(spelling)));
        numbers = isNumber.getOrDefault(true, List.of());
        texts = isNumber.getOrDefault(false, List.of());
    }

    /** There is no column if it cannot be a feature, in which case a warning says why. */
    record Verdict(Optional<TypedColumn> column, List<Problem> warnings) {}

    static Verdict of(ColumnCells cells) {
        List<Problem> warnings = new ArrayList<>();
        return new Verdict(new ColumnTyping(cells, warnings::add).decide(), warnings);
    }

    /** What counts as a unit here, the empty one included. In "1 Good" and "2 Fair" the words are none. */
    private static Predicate<String> unitTest(List<Spelling> spellings) {
        Map<String, Long> numbersOfWord = spellings.stream()
                .filter(spelling -> spelling.amount().isPresent())
                .collect(Collectors.groupingBy(Spelling::unit, Collectors.counting()));
        Predicate<String> known = word -> word.isEmpty() || Units.isKnown(word);
        int enough = numbersOfWord.size() == 1 ? 2 : NUMBERS_OF_A_UNIT;
        Set<String> agreed = numbersOfWord.keySet().stream()
                .filter(word -> !known.test(word) && numbersOfWord.getOrDefault(word, 0L) >= enough)
                .map(Units::key)
                .collect(Collectors.toSet());
        return known.or(word -> agreed.size() <= NUMBERS_OF_A_UNIT && agreed.contains(Units.key(word)));
    }

    private Optional<TypedColumn> decide() {
        boolean mayBeTruths = feature.type() != ColumnType.MODEL_LABELS
                || feature.modelLabels().areTruths();
        if (mayBeTruths && BooleanColumn.fits(cells)) {
            return Optional.of(new BooleanColumn(cells));
        }
        if (feature.type() == ColumnType.NUMBER) {
            return Optional.of(new NumberColumn(cells));
        }
        if (feature.type().isCategory()) {
            return Optional.of(new LabelColumn(cells));
        }
        if (cells.present() == 0) {
            warnings.accept(CompileCode.EMPTY_COLUMN.of(subject() + "has no values, and was left out."));
            return Optional.empty();
        }
        if (cells.isAllSpelt() && DateColumns.areWritten(cells.spellings())) {
            return feature.mayBeLeftOut()
                    ? leaveOut(CompileCode.DATES_LEFT_OUT, DATES)
                    : Optional.of(new LabelColumn(cells));
        }
        if (texts.size() > FEW_NUMBERS && areFiguresWithOneWording()) {
            return Optional.of(new NumberColumn(cells));
        }
        if (cells.isCutShort() || (feature.mayBeLeftOut() && IdentifierColumns.areWritten(cells, texts))) {
            return leaveOut(CompileCode.IDENTIFIER_LEFT_OUT, IDENTIFIER + " or free text");
        }
        return holdsNumbers() ? asNumbers() : asCategories();
    }

    private boolean holdsNumbers() {
        if (!cells.isAllSpelt()) {
            return true;
        }
        if (numbers.isEmpty() || texts.isEmpty()) {
            return !numbers.isEmpty();
        }
        int textRows = Spelling.rowsOf(texts);
        if (texts.size() > FEW_NUMBERS && textRows > (1 - MOST) * cells.present()) {
            return false; // codes of which some happen to be all digits
        }
        if (numbers.size() > FEW_NUMBERS && numbers.size() > texts.size()) {
            return true; // even if outnumbered by a home-made marker such as "unknown"
        }
        boolean ranges = texts.stream().anyMatch(ColumnTyping::isRange);
        boolean worded =
                numbers.stream().anyMatch(number -> number.unit().matches("\\p{L}.*") && !Units.isMoney(number.unit()));
        boolean eachIsALabel =
                texts.stream().allMatch(text -> isRange(text) || text.rows() >= Column.FEWEST_ROWS_OF_A_LABEL);
        return !((ranges || worded) && eachIsALabel) && Spelling.rowsOf(numbers) > textRows;
    }

    private static boolean isRange(Spelling text) {
        boolean plain = text.value().isPresent() && !text.unit().contains(" ");
        return !plain && RANGE.matcher(text.text()).matches();
    }

    /** Such as "R 1,200.50", with another number in each row. They must be refused, and not become categories. */
    private boolean areFiguresWithOneWording() {
        Map<String, Long> ofWording = texts.stream()
                .filter(text -> FIGURE.matcher(text.text())
                                .results()
                                .filter(figure -> figure.group().matches("[^.]*(\\.[^.]*)?"))
                                .count()
                        == 1)
                .collect(Collectors.groupingBy(
                        text -> FIGURE.matcher(text.text()).replaceAll("#"), Collectors.counting()));
        return ofWording.values().stream()
                .anyMatch(count -> count > cells.spellings().size() / 2);
    }

    private Optional<TypedColumn> asNumbers() {
        NumberColumn column = new NumberColumn(cells);
        if (feature.mayBeLeftOut() && column.isBare()) {
            double[] values = column.presentNumbers();
            ColumnName name = new ColumnName(feature.name());
            if (DateColumns.areCounted(values, name)) {
                return leaveOut(CompileCode.DATES_LEFT_OUT, DATES);
            }
            if (IdentifierColumns.areTooLong(values) && !name.suggestsQuantity()) {
                return leaveOut(CompileCode.IDENTIFIER_LEFT_OUT, LONG_CODES, Setting.CATEGORICAL);
            }
            if (IdentifierColumns.areCounted(values, name)) {
                return leaveOut(CompileCode.IDENTIFIER_LEFT_OUT, IDENTIFIER);
            }
        }
        column.notes().forEach(warnings);
        return Optional.of(column);
    }

    private Optional<TypedColumn> asCategories() {
        if (numbers.size() >= Math.max(2, texts.size())) {
            String example = texts.stream()
                    .filter(text -> text.rows() >= Column.FEWEST_ROWS_OF_A_LABEL)
                    .findFirst()
                    .map(text -> " such as " + Records.quote(text.text()))
                    .orElse("");
            warnings.accept(CompileCode.NUMBERS_AS_CATEGORIES.of(Sentence.of(
                            subject() + "has text" + example
                                    + " among its numbers, so it was read as categories, which have no order. Confirm that with ")
                    .then(Setting.CATEGORICAL)
                    .then(", or replace the text with numbers or empty cells.")));
        }
        return Optional.of(new LabelColumn(cells));
    }

    private Optional<TypedColumn> leaveOut(CompileCode code, String predicate) {
        return leaveOut(code, predicate, Setting.INCLUDE);
    }

    private Optional<TypedColumn> leaveOut(CompileCode code, String predicate, Setting toUseIt) {
        warnings.accept(code.of(Sentence.of(subject() + predicate + ", and was left out. Name it in ")
                .then(Setting.IGNORE)
                .then(" to confirm that, or in ")
                .then(toUseIt)
                .then(" to use it.")));
        return Optional.empty();
    }

    private String subject() {
        return "Column " + Records.quote(feature.name()) + " ";
    }
}
