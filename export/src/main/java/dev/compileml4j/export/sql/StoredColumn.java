package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * One way in which a table of the parity kit holds an input. A field is a {@code String} or a {@code Double}.
 *
 * @param held the nearest thing to a field that the column can hold, which may be a gap
 * @param literal the SQL for a field that it holds, other than a gap
 */
record StoredColumn(SqlType type, UnaryOperator<Object> held, Function<Object, String> literal) {
    private static final String NO_LABEL = "";
    private static final Double NO_NUMBER = Double.NaN;
    private static final int CHAR_LENGTH = 40;
    private static final int DECIMAL_PLACES = 10;

    /** Every engine takes these for an enum's labels, as they are. */
    private static final Pattern ENUM_LABEL = Pattern.compile("[!-\\[\\]-z]([ -\\[\\]-z]{0,61}[!-\\[\\]-z])?");

    /** Above this, PostgreSQL prints a few floats with another last digit than their shortest decimal has. */
    private static final double LARGEST_FLOAT = 0x1p25;

    private static final double SMALLEST_FLOAT = 1e-6;

    /** BOOLEAN for a boolean, an enum for a category, and a double for a number. */
    static StoredColumn ownType(SqlSyntax syntax, Input input, String typeName) {
        if (isBoolean(input)) {
            return truth("BOOLEAN", "TRUE", "FALSE");
        }
        if (input instanceof Input.TextCategory category) {
            return enumOf(syntax, category, typeName).orElseGet(() -> text(syntax, input));
        }
        return numbers(syntax.doubleType(), number -> number, syntax::number);
    }

    /** 0 and 1 for a boolean, CHAR(n) for a category, and for a number a 4-byte float or a decimal. */
    static StoredColumn narrow(SqlSyntax syntax, Input input, boolean asFloat) {
        if (isBoolean(input)) {
            return truth("SMALLINT", "1", "0");
        }
        if (input instanceof Input.TextCategory) {
            SqlType type = SqlType.of("CHAR(" + CHAR_LENGTH + ")");
            return labels(syntax, type, label -> label.length() <= CHAR_LENGTH ? label : NO_LABEL);
        }
        if (asFloat) {
            return numbers(syntax.floatType(), StoredColumn::asFloat, syntax::number);
        }
        DoubleFunction<String> literal = syntax.hasLongNumbers() ? syntax::number : ShortestDouble::plain;
        return numbers("DECIMAL(28, " + DECIMAL_PLACES + ")", StoredColumn::asDecimal, literal);
    }

    /** Text for everything. */
    static StoredColumn text(SqlSyntax syntax, Input input) {
        String type = syntax.textType();
        return input instanceof Input.TextCategory
                ? labels(syntax, SqlType.of(type), label -> label)
                : numbers(type, StoredColumn::asDecimal, number -> syntax.string(ShortestDouble.plain(number)));
    }

    private static StoredColumn numbers(String type, DoubleUnaryOperator held, DoubleFunction<String> literal) {
        return new StoredColumn(
                SqlType.of(type), field -> held.applyAsDouble((Double) field), field -> literal.apply((Double) field));
    }

    private static StoredColumn labels(SqlSyntax syntax, SqlType type, UnaryOperator<String> held) {
        return new StoredColumn(type, field -> held.apply((String) field), field -> syntax.string((String) field));
    }

    String sql(Object field) {
        return field.equals(NO_LABEL) || field.equals(NO_NUMBER) ? "NULL" : literal.apply(field);
    }

    private static boolean isBoolean(Input input) {
        return (input instanceof Input.TextCategory category && category.isBoolean())
                || (input instanceof Input.Numeric number && number.form().readsBooleans());
    }

    private static StoredColumn truth(String type, String yes, String no) {
        return new StoredColumn(
                SqlType.of(type),
                field -> truthOf(field).map(String::valueOf).orElse(NO_LABEL),
                field -> truthOf(field).orElseThrow() ? yes : no);
    }

    private static Optional<Boolean> truthOf(Object field) {
        return field instanceof Double number
                ? Optional.of(number).filter(value -> !value.isNaN()).map(value -> value > 0.5)
                : LabelRule.truth((String) field);
    }

    private static Optional<StoredColumn> enumOf(SqlSyntax syntax, Input.TextCategory category, String typeName) {
        List<String> labels = category.labels();
        if (labels.isEmpty()
                || category.rule() == LabelRule.PLAIN
                || !labels.stream().allMatch(ENUM_LABEL.asMatchPredicate())) {
            return Optional.empty();
        }
        LabelRule rule = category.rule();
        UnaryOperator<String> stored = given -> labels.stream()
                .filter(label -> rule.key(label).equals(rule.key(given)))
                .findFirst()
                .orElse(NO_LABEL);
        return syntax.enumType(typeName, labels.stream().map(syntax::string).toList())
                .map(type -> labels(syntax, type, stored));
    }

    /** A decimal of six digits is the shortest one of its float. */
    private static double asFloat(double value) {
        if (!(Math.abs(value) < LARGEST_FLOAT)) {
            return NO_NUMBER;
        }
        BigDecimal decimal = new BigDecimal(Math.abs(value) < SMALLEST_FLOAT ? 0 : value);
        return Double.parseDouble(decimal.round(new MathContext(6)).toString());
    }

    /** A decimal of fifteen digits is the shortest one of its double. */
    private static double asDecimal(double value) {
        if (!(Math.abs(value) < 1e15)) {
            return NO_NUMBER;
        }
        BigDecimal decimal = new BigDecimal(value).setScale(DECIMAL_PLACES, RoundingMode.HALF_EVEN);
        return Double.parseDouble(decimal.round(new MathContext(15)).toString());
    }
}
