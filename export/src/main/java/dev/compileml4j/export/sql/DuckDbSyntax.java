package dev.compileml4j.export.sql;

import java.util.List;
import java.util.Optional;

/** The SQL of DuckDB. */
public final class DuckDbSyntax extends RegexSyntax {
    private static final String PADDING = "[\\x01-\\x20\\xa0]+";

    public DuckDbSyntax() {
        super("DuckDB", "\"", "//");
    }

    @Override
    Optional<String> element(List<Long> constants, String position) {
        return Optional.of("([" + Sql.numbers(constants) + "])[" + position + " + 1]");
    }

    @Override
    Optional<String> objection(String name) {
        return name.equalsIgnoreCase(SOURCE) ? Optional.of("the query calls the whole row that") : Optional.empty();
    }

    @Override
    Optional<SqlType> enumType(String name, List<String> strings) {
        return Optional.of(SqlType.inlineEnum(strings));
    }

    @Override
    String isNumber(String cell) {
        return matches("typeof(" + cell + ")", "DOUBLE|FLOAT|DECIMAL.*|U?(INTEGER|(TINY|SMALL|BIG)INT)");
    }

    @Override
    String isFloatingPoint(String cell) {
        return "typeof(" + cell + ") IN ('DOUBLE', 'FLOAT')";
    }

    @Override
    Optional<String> isBoolean(String cell) {
        return Optional.of("typeof(" + cell + ") = 'BOOLEAN'");
    }

    /**
     * The direct cast from a wide DECIMAL does not always give the nearest double; the one through text does. A FLOAT
     * is printed in its shortest form, except for a few that are printed in full.
     */
    @Override
    String numberOf(String cell) {
        String text = super.textOf(cell);
        String exact = toDouble(cell);
        String printed = toDouble(text);
        String isFloat = "typeof(" + cell + ") = 'FLOAT'";
        String shortest = shortestFloat(exact, digits -> toDouble("printf('%." + (digits - 1) + "e', " + exact + ")"));
        String number = new CaseSql()
                .when(isFloat + " AND LENGTH(" + text + ") > 8 AND " + printed + " = " + exact, shortest)
                .when(isFloat + " OR typeof(" + cell + ") LIKE 'DECIMAL%'", printed)
                .otherwise(exact);
        return "NULLIF(" + number + ", " + toDouble("'NaN'") + ")";
    }

    @Override
    String textOf(String cell) {
        return super.textOf(cell) + " COLLATE \"C\"";
    }

    /** LOWER is much the faster, but folds every script. */
    @Override
    String lowerCase(String text) {
        return Sql.choice(
                "strlen(" + text + ") = LENGTH(" + text + ")", super.lowerCase(text), translateToLowerCase(text));
    }

    @Override
    String withoutPadding(String text) {
        return "regexp_replace(" + text + ", '^" + PADDING + "|" + PADDING + "$', '', 'g')";
    }

    @Override
    String comparable(String text) {
        return text + " COLLATE \"C\"";
    }

    @Override
    String matches(String text, String pattern) {
        return "regexp_full_match(" + text + ", '" + pattern + "')";
    }

    @Override
    String raise(String message) {
        return "error(" + message + ")";
    }

    @Override
    RowLink rowLink() {
        return new CarriedRow(SOURCE, true);
    }
}
