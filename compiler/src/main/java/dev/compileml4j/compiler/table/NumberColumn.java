package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.number.Amount;
import dev.compileml4j.data.number.Amount.Sign;
import dev.compileml4j.data.number.Units;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.StoredNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** A column of quantities. Its cells together settle its unit, its decimal mark and what a dash or a bracket means. */
final class NumberColumn implements TypedColumn {
    /** With no more different numbers than this, a column may as well be codes. */
    static final int FEW_NUMBERS = 20;

    /** A currency is the column's if it is on one number in this many, since it does not change their scale. */
    private static final int BARE_PER_MONEY = 10;

    private final ColumnCells cells;
    private final List<Spelling> values;
    private final String unit;
    private final Optional<DecimalMark> mark;
    private final boolean accounting;
    private final boolean signsInDoubt;
    private final Optional<Dash> dash;
    private final Map<Spelling, CellFault> strays = new LinkedHashMap<>();

    NumberColumn(ColumnCells cells) {
        this.cells = cells;
        values = cells.spellings().stream()
                .filter(spelling -> spelling.value().isPresent())
                .toList();
        // A model's input is on the scale that it was trained on, of which a unit in the table says nothing.
        unit = cells.feature().type() == ColumnType.NUMBER ? "" : commonestUnit();
        mark = commonest(
                        values.stream()
                                .filter(spelling -> valueOf(spelling).mark().isPresent())
                                .toList(),
                        spelling -> valueOf(spelling).mark())
                .flatMap(spellings -> valueOf(spellings.get(0)).mark());
        accounting = values.stream().anyMatch(spelling -> valueOf(spelling).sign() == Sign.ACCOUNTING);
        signsInDoubt = accounting && unit.isEmpty() && (hasLeadingMinus() || (mark.isEmpty() && hasFewNumbers()));
        dash = cells.spellings().stream().anyMatch(Spelling::isDash)
                ? cells.statedDash().or(this::evidentDash)
                : Optional.empty();
        cells.spellings().forEach(spelling -> fault(spelling).ifPresent(fault -> strays.put(spelling, fault)));
    }

    private static Amount.Value valueOf(Spelling spelling) {
        return spelling.value().orElseThrow();
    }

    /** The group with the most rows. Of equal ones it is the first. */
    private static <K> Optional<List<Spelling>> commonest(Collection<Spelling> spellings, Function<Spelling, K> key) {
        return spellings.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(Spelling::rowsOf));
    }

    private String commonestUnit() {
        List<Spelling> withUnit = cells.spellings().stream()
                .filter(spelling -> !spelling.unit().isEmpty())
                .toList();
        List<Spelling> sameUnit =
                commonest(withUnit, spelling -> Units.key(spelling.unit())).orElse(List.of());
        if (sameUnit.isEmpty()) {
            return "";
        }
        String written =
                commonest(sameUnit, Spelling::unit).orElseThrow().get(0).unit();
        long unspelt = cells.unspeltNumbers().filter(this::needsUnit).count();
        long bare = unspelt
                + Spelling.rowsOf(values.stream().filter(this::lacksUnit).toList());
        long rows = Spelling.rowsOf(sameUnit);
        boolean holds = Units.isMoney(written) ? rows * BARE_PER_MONEY >= bare : rows >= bare && unspelt == 0;
        return holds ? written : "";
    }

    private boolean lacksUnit(Spelling spelling) {
        return spelling.unit().isEmpty() && needsUnit(valueOf(spelling).number());
    }

    /** Zero is the same in any unit, and a special code has none. */
    private boolean needsUnit(double number) {
        return number != 0 && !cells.feature().mayBeCode(number);
    }

    private boolean hasLeadingMinus() {
        return DoubleStream.concat(
                        cells.unspeltNumbers(),
                        values.stream()
                                .map(NumberColumn::valueOf)
                                .filter(value -> value.sign() == Sign.MINUS)
                                .mapToDouble(Amount.Value::number))
                .anyMatch(number -> number < 0 && needsUnit(number));
    }

    private DoubleStream numbers() {
        return DoubleStream.concat(
                cells.unspeltNumbers(),
                values.stream().mapToDouble(spelling -> valueOf(spelling).number()));
    }

    private boolean hasFewNumbers() {
        return numbers().distinct().limit(FEW_NUMBERS + 1).count() <= FEW_NUMBERS;
    }

    /** Accounts write zero as a dash. A column that also has a 0 may mean something else by it. */
    private Optional<Dash> evidentDash() {
        boolean withCurrency = cells.spellings().stream()
                .filter(Spelling::isDash)
                .allMatch(spelling -> Units.isMoney(spelling.unit()));
        boolean accounts = Units.isMoney(unit) || (accounting && !signsInDoubt);
        return withCurrency || (accounts && numbers().noneMatch(number -> number == 0))
                ? Optional.of(Dash.ZERO)
                : Optional.empty();
    }

    private Optional<CellFault> fault(Spelling spelling) {
        Amount amount = spelling.amount().orElse(null);
        if (amount == null || (!Amounts.hasUnit(amount, unit) && unit.isEmpty() && !Units.isKnown(amount.unit()))) {
            return truthOf(spelling).isPresent()
                    ? Optional.empty()
                    : cellFault(TableCode.NOT_A_NUMBER, Amounts.NOT_A_NUMBER);
        }
        if (!Amounts.hasUnit(amount, unit)) {
            return cellFault(Amounts.Code.OTHER_UNIT, Amounts.otherUnit(amount.unit(), unit));
        }
        if (amount instanceof Amount.Doubtful doubtful) {
            return cellFault(TableCode.NOT_A_NUMBER, doubtful.cause());
        }
        if (amount instanceof Amount.Value value) {
            return fault(spelling, value);
        }
        return dash.isPresent() || Units.isMoney(amount.unit())
                ? Optional.empty()
                : cellFault(Amounts.Code.DASH_IN_DOUBT, Amounts.DASH_IN_DOUBT);
    }

    private Optional<CellFault> fault(Spelling spelling, Amount.Value value) {
        if (!unit.isEmpty() && !Units.isMoney(unit) && lacksUnit(spelling)) {
            return cellFault(
                    CompileCode.UNIT_MISSING,
                    Sentence.of("has no unit, but the column's is " + Records.quote(unit)
                            + ", so it may be on another scale. Write it with that unit"));
        }
        if (value.mark().isPresent() && !value.mark().equals(mark)) {
            return cellFault(
                    CompileCode.MIXED_DECIMAL_MARKS,
                    Sentence.of("reads as " + value.number() + ", but the column's decimal mark is the "
                            + mark.orElseThrow().name().toLowerCase(Locale.ROOT) + ". Use one mark throughout"));
        }
        if (signsInDoubt && value.sign() == Sign.ACCOUNTING) {
            return cellFault(
                    CompileCode.SIGN_IN_DOUBT,
                    Sentence.of(
                            "may be a negative number, a code or a remark. If it is negative, put a minus in front"));
        }
        return Optional.empty();
    }

    private static Optional<CellFault> cellFault(Enum<?> code, Sentence predicate) {
        return Optional.of(new CellFault(code, predicate));
    }

    /** The model has its own check of whether an input may be written as words. */
    private Optional<Boolean> truthOf(Spelling spelling) {
        return cells.feature().type() == ColumnType.NUMBER ? LabelRule.truth(spelling.text()) : Optional.empty();
    }

    @Override
    public ColumnCells cells() {
        return cells;
    }

    @Override
    public Map<Spelling, CellFault> strays() {
        return strays;
    }

    /** Whether nothing in how it is written marks it as a quantity. */
    boolean isBare() {
        return unit.isEmpty() && !accounting;
    }

    /** The readings that the user did not ask for, and that the cells do not spell out. */
    List<Problem> notes() {
        List<Problem> notes = new ArrayList<>();
        String column = "In column " + Records.quote(cells.feature().name()) + ", ";
        if (dash.isPresent() && cells.statedDash().isEmpty()) {
            notes.add(CompileCode.DASH_READ_AS_ZERO.of(
                    Sentence.of(column + "a dash was read as zero, as in accounts. If it means a missing value, pass ")
                            .then(Setting.DASH, Dash.MISSING)
                            .then(".")));
        }
        if (accounting && unit.isEmpty() && !signsInDoubt) {
            notes.add(CompileCode.READ_AS_NEGATIVE.of(
                    column + "a number in brackets or with a minus behind it was read as negative."));
        }
        return notes;
    }

    /** In the order of the rows, without the gaps. */
    double[] presentNumbers() {
        double[] numbers = cells.values(this::number, new BitSet());
        int present = 0;
        for (double number : numbers) {
            numbers[present] = number;
            present += Double.isNaN(number) ? 0 : 1;
        }
        return Arrays.copyOf(numbers, present);
    }

    @Override
    public Column.Numbers without(BitSet rows) {
        StoredNumbers numbers = cells.stored(this::number, rows);
        boolean flags = unit.isEmpty()
                && cells.present() > 0
                && numbers.stream().allMatch(number -> number == 0 || number == 1 || Double.isNaN(number));
        NumberForm.Dash meaning = dash.map(
                        stated -> stated == Dash.ZERO ? NumberForm.Dash.ZERO : NumberForm.Dash.MISSING)
                .orElse(NumberForm.Dash.UNKNOWN);
        return new Column.Numbers(
                cells.feature().name(), numbers, new NumberForm(unit, meaning, flags), List.of(), false);
    }

    private double number(Spelling spelling) {
        if (spelling.isDash()) {
            return dash.orElse(Dash.ZERO) == Dash.ZERO ? 0 : Double.NaN;
        }
        return spelling.value()
                .map(value -> value.number() + 0.0)
                .or(() -> truthOf(spelling).map(truth -> truth ? 1.0 : 0.0))
                .orElse(Double.NaN);
    }
}
