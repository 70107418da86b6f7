package dev.compileml4j.export.sql;

import java.util.List;
import java.util.Optional;

final class DuckDbSyntax implements Syntax {
    private static final String PADDING = "[\\x01-\\x20\\xa0]+";

    @Override
    public String engine() {
        return "DuckDB";
    }

    @Override
    public Optional<String> objection(String name) {
        return name.equalsIgnoreCase(SOURCE) ? Optional.of("the query calls the whole row that") : Optional.empty();
    }

    @Override
    public Optional<SqlType> enumType(String name, List<String> strings) {
        return Optional.of(SqlType.of("ENUM(" + String.join(", ", strings) + ")"));
    }

    @Override
    public String div() {
        return "//";
    }

    @Override
    public String isNumber(String cell) {
        return "regexp_full_match(typeof(" + cell + "), 'DOUBLE|FLOAT|DECIMAL.*|U?(INTEGER|(TINY|SMALL|BIG)INT)')";
    }

    @Override
    public String isFloatingPoint(String cell) {
        return "typeof(" + cell + ") IN ('DOUBLE', 'FLOAT')";
    }

    @Override
    public Optional<String> isBoolean(String cell) {
        return Optional.of("typeof(" + cell + ") = 'BOOLEAN'");
    }

    /**
     * The direct cast from a wide DECIMAL does not always give the nearest double; the one through text does. A FLOAT
     * is printed in its shortest form, except for a few that are printed in full.
     */
    @Override
    public String numberOf(String cell) {
        String text = "CAST(" + cell + " AS TEXT)";
        String exact = toDouble(cell);
        String printed = toDouble(text);
        List<String> branches = List.of(
                Sql.when(
                        "typeof(" + cell + ") = 'FLOAT' AND LENGTH(" + text + ") > 8 AND " + printed + " = " + exact,
                        ShortestFloat.of(
                                exact, digits -> toDouble("printf('%." + (digits - 1) + "e', " + exact + ")"))),
                Sql.when("typeof(" + cell + ") = 'FLOAT' OR typeof(" + cell + ") LIKE 'DECIMAL%'", printed),
                "ELSE " + exact);
        return "NULLIF(" + Sql.cases("CASE", branches) + ", " + toDouble("'NaN'") + ")";
    }

    @Override
    public String textOf(String cell) {
        return "CAST(" + cell + " AS TEXT) COLLATE \"C\"";
    }

    /** LOWER is much the faster, but folds every script. */
    @Override
    public String lowerCase(String text) {
        return Sql.choice(
                "strlen(" + text + ") = LENGTH(" + text + ")",
                "LOWER(" + text + ")",
                Syntax.translateToLowerCase(text));
    }

    @Override
    public String withoutPadding(String text) {
        return "regexp_replace(" + text + ", '^" + PADDING + "|" + PADDING + "$', '', 'g')";
    }

    @Override
    public String comparable(String text) {
        return text + " COLLATE \"C\"";
    }

    @Override
    public String isNumeral(String text) {
        return "regexp_full_match(" + text + ", '" + NUMERAL + "') AND LENGTH(" + text + ") <= " + LONGEST_NUMERAL;
    }

    @Override
    public String isGroupedNumeral(String text) {
        return "regexp_full_match(" + text + ", '" + GROUPED_NUMERAL + "')";
    }

    @Override
    public String raise(String message) {
        return "error(" + message + ")";
    }

    /** DuckDB 2.0 plans a large query several times faster when its steps are fenced. */
    @Override
    public String stage(String name, String select) {
        return name + " AS MATERIALIZED (\n" + Sql.indent(select) + "\n)";
    }

    @Override
    public String sourceRow(List<String> cells) {
        return SOURCE;
    }
}
