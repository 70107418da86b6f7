package dev.compileml4j.export.sql;

import java.util.List;
import java.util.Optional;

final class SparkSyntax implements Syntax {
    @Override
    public String engine() {
        return "Spark SQL";
    }

    @Override
    public String identifier(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public Optional<String> objection(String name) {
        return name.contains("${") ? Optional.of("it reads ${ as the start of a variable") : Optional.empty();
    }

    /** A quote is written in octal. So is a brace, since variables are substituted even inside strings. */
    @Override
    public String string(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\047")
                        .replace("{", "\\173")
                        .replace("\r", "\\r") + "'";
    }

    @Override
    public String number(double value) {
        return Syntax.super.number(value) + "D";
    }

    @Override
    public String textType() {
        return "STRING";
    }

    @Override
    public String tableOptions() {
        return " USING parquet";
    }

    @Override
    public String div() {
        return "DIV";
    }

    @Override
    public String isNumber(String cell) {
        return "typeof(" + cell + ") RLIKE '^(double|float|decimal.*|(tiny|small|big)?int)$'";
    }

    @Override
    public String isFloatingPoint(String cell) {
        return "typeof(" + cell + ") IN ('double', 'float')";
    }

    @Override
    public Optional<String> isBoolean(String cell) {
        return Optional.of("typeof(" + cell + ") = 'boolean'");
    }

    /** Before Java 19, a large FLOAT is printed with more digits than it needs. */
    @Override
    public String numberOf(String cell) {
        String exact = toDouble(cell);
        List<String> branches = List.of(
                Sql.when("typeof(" + cell + ") <> 'float'", exact),
                Sql.when("ABS(" + exact + ") < 1e7", toDouble(textOf(cell))),
                "ELSE "
                        + ShortestFloat.of(
                                exact, digits -> toDouble("format_string('%." + (digits - 1) + "e', " + exact + ")")));
        return "NANVL(" + Sql.cases("CASE", branches) + ", NULL)";
    }

    @Override
    public String textOf(String cell) {
        return "CAST(" + cell + " AS STRING)";
    }

    @Override
    public String lowerCase(String text) {
        return Syntax.translateToLowerCase(text);
    }

    @Override
    public String withoutPadding(String text) {
        return "TRIM(BOTH ' \\u00a0" + Sql.controlCharacters("\\%03o", "") + "' FROM " + text + ")";
    }

    /** Spark's own cast would also take 60d and 0x1p3. */
    @Override
    public String isNumeral(String text) {
        return matches(text, NUMERAL) + " AND LENGTH(" + text + ") <= " + LONGEST_NUMERAL;
    }

    @Override
    public String isGroupedNumeral(String text) {
        return matches(text, GROUPED_NUMERAL);
    }

    private static String matches(String text, String pattern) {
        return text + " RLIKE '^" + pattern + "\\\\z'";
    }

    @Override
    public String raise(String message) {
        return "raise_error(" + message + ")";
    }

    @Override
    public String sourceRow(List<String> cells) {
        return "STRUCT(" + SOURCE + ".*)";
    }
}
