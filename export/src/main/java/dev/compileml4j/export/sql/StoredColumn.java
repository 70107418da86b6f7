package dev.compileml4j.export.sql;

import dev.compileml4j.export.parity.ParityValue;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * One way in which a table of the parity kit holds an input.
 *
 * @param held the nearest thing to a field that the column can hold, which may be a gap
 * @param literal the SQL for a field that it holds, other than a gap
 */
record StoredColumn(SqlType type, UnaryOperator<ParityValue> held, Function<ParityValue, String> literal) {
    private static final ParityValue NO_LABEL = new ParityValue.Label("");
    private static final ParityValue NO_NUMBER = new ParityValue.Numeric(Double.NaN);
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
        return new StoredColumn(SqlType.of(syntax.doubleType()), field -> field, field -> syntax.number(number(field)));
    }

    /** 0 and 1 for a boolean, CHAR(n) for a category, and for a number a 4-byte float or a decimal. */
    static StoredColumn narrow(SqlSyntax syntax, Input input, boolean asFloat) {
        if (isBoolean(input)) {
            return truth("SMALLINT", "1", "0");
        }
        if (input instanceof Input.TextCategory) {
            return new StoredColumn(
                    SqlType.of("CHAR(" + CHAR_LENGTH + ")"),
                    field -> label(field).length() <= CHAR_LENGTH ? field : NO_LABEL,
                    field -> syntax.string(label(field)));
        }
        if (asFloat) {
            return new StoredColumn(
                    SqlType.of(syntax.floatType()),
                    field -> asFloat(number(field)),
                    field -> syntax.number(number(field)));
        }
        return new StoredColumn(
                SqlType.of("DECIMAL(28, " + DECIMAL_PLACES + ")"),
                field -> asDecimal(number(field)),
                field -> syntax.hasLongNumbers() ? syntax.number(number(field)) : ShortestDouble.plain(number(field)));
    }

    /** Text for everything. */
    static StoredColumn text(SqlSyntax syntax, Input input) {
        SqlType type = SqlType.of(syntax.textType());
        if (input instanceof Input.TextCategory) {
            return new StoredColumn(type, field -> field, field -> syntax.string(label(field)));
        }
        return new StoredColumn(
                type, field -> asDecimal(number(field)), field -> syntax.string(ShortestDouble.plain(number(field))));
    }

    String sql(ParityValue field) {
        return field.equals(NO_LABEL) || field.equals(NO_NUMBER) ? "NULL" : literal.apply(field);
    }

    private static boolean isBoolean(Input input) {
        return (input instanceof Input.TextCategory category && category.isBoolean())
                || (input instanceof Input.Numeric number && number.form().readsBooleans());
    }

    private static StoredColumn truth(String type, String yes, String no) {
        return new StoredColumn(
                SqlType.of(type),
                field -> truthOf(field)
                        .<ParityValue>map(truth -> new ParityValue.Label(truth.toString()))
                        .orElse(NO_LABEL),
                field -> truthOf(field).orElseThrow() ? yes : no);
    }

    private static Optional<Boolean> truthOf(ParityValue field) {
        return field instanceof ParityValue.Numeric number
                ? Optional.of(number.value()).filter(value -> !value.isNaN()).map(value -> value > 0.5)
                : LabelRule.truth(label(field));
    }

    private static Optional<StoredColumn> enumOf(SqlSyntax syntax, Input.TextCategory category, String typeName) {
        List<String> labels = category.labels();
        if (labels.isEmpty()
                || category.rule() == LabelRule.PLAIN
                || !labels.stream().allMatch(ENUM_LABEL.asMatchPredicate())) {
            return Optional.empty();
        }
        LabelRule rule = category.rule();
        return syntax.enumType(typeName, labels.stream().map(syntax::string).toList())
                .map(type -> new StoredColumn(
                        type,
                        field -> labels.stream()
                                .filter(label -> rule.key(label).equals(rule.key(label(field))))
                                .<ParityValue>map(ParityValue.Label::new)
                                .findFirst()
                                .orElse(NO_LABEL),
                        field -> syntax.string(label(field))));
    }

    /** A decimal of six digits is the shortest one of its float. */
    private static ParityValue asFloat(double value) {
        if (!(Math.abs(value) < LARGEST_FLOAT)) {
            return NO_NUMBER;
        }
        BigDecimal decimal = new BigDecimal(Math.abs(value) < SMALLEST_FLOAT ? 0 : value);
        return new ParityValue.Numeric(
                Double.parseDouble(decimal.round(new MathContext(6)).toString()));
    }

    /** A decimal of fifteen digits is the shortest one of its double. */
    private static ParityValue asDecimal(double value) {
        if (!(Math.abs(value) < 1e15)) {
            return NO_NUMBER;
        }
        BigDecimal decimal = new BigDecimal(value).setScale(DECIMAL_PLACES, RoundingMode.HALF_EVEN);
        return new ParityValue.Numeric(
                Double.parseDouble(decimal.round(new MathContext(15)).toString()));
    }

    private static double number(ParityValue field) {
        return ((ParityValue.Numeric) field).value();
    }

    private static String label(ParityValue field) {
        return ((ParityValue.Label) field).text();
    }
}
