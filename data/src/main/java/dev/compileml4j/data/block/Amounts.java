package dev.compileml4j.data.block;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.number.Amount;
import dev.compileml4j.data.number.Amount.Sign;
import dev.compileml4j.data.number.AmountText;
import dev.compileml4j.data.number.Notation;
import dev.compileml4j.data.number.NumberSyntax;
import dev.compileml4j.data.number.Units;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads cells as numbers in a column's own {@link Notation}. The value is the number as written: 13.5% is 13.5. */
public final class Amounts {
    /** The causes for which a cell is no amount of its column. */
    public enum Code {
        OTHER_UNIT,
        DASH_IN_DOUBT
    }

    /** The cause and the remedy, to follow a cell of plain text in a sentence. */
    public static final Sentence NOT_A_NUMBER =
            Sentence.of("is not a number. Correct it, or leave it empty if unknown");

    /** The cause and the remedy, to follow a dash in a sentence. */
    public static final Sentence DASH_IN_DOUBT = Sentence.of("may mean zero or a missing value. Say which with ")
            .then(Setting.DASH, Dash.ZERO)
            .then(" or ")
            .then(Setting.DASH, Dash.MISSING);

    private static final Pattern LAKHS = Pattern.compile("[1-9]\\d?(,\\d\\d)+,\\d{3}(\\.\\d+)?");

    private Amounts() {}

    /**
     * The cell as a number, or NaN if it is missing. It may be bare, or have the notation's unit.
     *
     * @throws BadRowException if it is no number in this notation
     */
    public static double read(Records block, int row, int column, Notation notation) {
        double plain = block.numberOrNaN(row, column);
        return !Double.isNaN(plain) || block.isMissing(row, column) ? plain : readWritten(block, row, column, notation);
    }

    private static double readWritten(Records block, int row, int column, Notation notation) {
        Amount amount = describe(block, row, column).orElse(null);
        if (amount == null || (!hasUnit(amount, notation.unit()) && !Units.isKnown(amount.unit()))) {
            throw block.badCell(row, column, TableCode.NOT_A_NUMBER, NOT_A_NUMBER);
        }
        if (!hasUnit(amount, notation.unit())) {
            throw block.badCell(row, column, Code.OTHER_UNIT, otherUnit(amount.unit(), notation.unit()));
        }
        if (amount instanceof Amount.Value value) {
            return value.number();
        }
        if (amount instanceof Amount.Doubtful doubtful) {
            throw block.badCell(row, column, TableCode.NOT_A_NUMBER, doubtful.cause());
        }
        Dash meaning = block.statedDash()
                .or(notation::dash)
                .or(() -> Optional.of(Dash.ZERO).filter(zero -> Units.isMoney(amount.unit())))
                .orElseThrow(() -> block.badCell(row, column, Code.DASH_IN_DOUBT, DASH_IN_DOUBT));
        return meaning == Dash.ZERO ? 0 : Double.NaN;
    }

    /** Whether the amount is bare or has this unit. */
    public static boolean hasUnit(Amount amount, String unit) {
        return amount.unit().isEmpty()
                || amount.unit().equals(unit)
                || Units.key(amount.unit()).equals(Units.key(unit));
    }

    /** The cause and the remedy, to follow a cell that has one unit in a column that has another or none. */
    public static Sentence otherUnit(String found, String expected) {
        String has = "has the unit " + Records.quote(found);
        return Sentence.of(
                expected.isEmpty()
                        ? has + ", but the column's numbers have none. Write it as a plain number on their scale"
                        : has + ", but the column's unit is " + Records.quote(expected) + ". Convert it to that unit");
    }

    /** What a cell that is not missing says as a number; empty for mere text. */
    public static Optional<Amount> describe(Records block, int row, int column) {
        NumberSyntax syntax = block.syntax();
        String cell = block.text(row, column);
        double plain = block.numberOrNaN(row, column);
        if (!Double.isNaN(plain)) {
            return Optional.of(
                    new Amount.Value(plain, "", plain < 0 ? Sign.MINUS : Sign.NONE, markIn(cell, syntax.mark())));
        }
        AmountText text = AmountText.of(cell);
        if (text != null && (text.isDash() || !text.unit().isEmpty() || text.sign() != Sign.NONE)) {
            return text.isDash() ? Optional.of(new Amount.Dash(text.unit())) : valueOf(text, syntax);
        }
        return Optional.ofNullable(syntax.doubt(cell)).map(cause -> new Amount.Doubtful("", cause));
    }

    private static Optional<Amount> valueOf(AmountText text, NumberSyntax table) {
        boolean lakhs =
                Units.isMoney(text.unit()) && LAKHS.matcher(text.digits()).matches();
        String digits = lakhs ? text.digits().replace(",", "") : text.digits();
        NumberSyntax syntax = syntaxFor(text, table);
        double size = syntax.parse(digits);
        if (Double.isNaN(size)) {
            return Optional.ofNullable(syntax.doubt(digits)).map(cause -> new Amount.Doubtful(text.unit(), cause));
        }
        double number = text.sign() == Sign.NONE ? size : 0 - size;
        return Optional.of(new Amount.Value(number, text.unit(), text.sign(), markIn(digits, syntax.mark())));
    }

    private static Optional<DecimalMark> markIn(String digits, DecimalMark mark) {
        return digits.indexOf('.') >= 0 || digits.indexOf(',') >= 0 ? Optional.of(mark) : Optional.empty();
    }

    /** Unless the user stated the decimal mark, an amount may show its own. */
    private static NumberSyntax syntaxFor(AmountText text, NumberSyntax table) {
        if (table.basis() == NumberSyntax.Basis.STATED) {
            return table;
        }
        boolean money = Units.isMoney(text.unit());
        if (money && NumberSyntax.hasThreeDigitTail(text.digits())) {
            return forThreeDigits(text, table);
        }
        DecimalMark proved = NumberSyntax.proves(text.digits());
        // Where cents follow a point, $1,20 has more likely lost a digit than changed its mark.
        boolean slip = money
                && proved == DecimalMark.COMMA
                && Units.usualMark(text.unit()) == DecimalMark.POINT
                && text.digits().matches("\\d{1,3},\\d+");
        boolean free = text.isMoneyOrPercent() || table.basis() == NumberSyntax.Basis.UNSETTLED;
        return proved != null && free && !slip ? NumberSyntax.stated(proved) : table;
    }

    /**
     * Money seldom has three decimals, so a mark before three digits groups thousands, unless the table or the currency
     * has that mark for its decimals. Only if both do is it a decimal mark.
     */
    private static NumberSyntax forThreeDigits(AmountText text, NumberSyntax table) {
        DecimalMark written = text.digits().indexOf('.') >= 0 ? DecimalMark.POINT : DecimalMark.COMMA;
        DecimalMark usual = Units.usualMark(text.unit());
        DecimalMark decimal = table.basis() == NumberSyntax.Basis.IMPLIED ? table.mark() : usual;
        if (written != decimal) {
            return NumberSyntax.stated(decimal);
        }
        return written == usual ? table : NumberSyntax.UNKNOWN;
    }
}
