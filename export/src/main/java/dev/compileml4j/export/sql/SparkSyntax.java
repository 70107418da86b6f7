package dev.compileml4j.export.sql;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The SQL of Spark. */
public final class SparkSyntax extends RegexSyntax {
    public SparkSyntax() {
        super("Spark SQL", "`", "DIV");
    }

    @Override
    Optional<String> element(List<Long> constants, String position) {
        return Optional.of("array(" + Sql.numbers(constants) + ")[" + position + "]");
    }

    @Override
    Optional<String> objection(String name) {
        return name.contains("${") ? Optional.of("it reads ${ as the start of a variable") : Optional.empty();
    }

    /** Spark joins adjacent strings, so a quote cannot be doubled and is written in octal. */
    @Override
    String string(String text) {
        return Sql.escapedString(text, "\\047");
    }

    @Override
    String number(double value) {
        return super.number(value) + "D";
    }

    @Override
    String textType() {
        return "STRING";
    }

    @Override
    String tableOptions() {
        return " USING parquet";
    }

    @Override
    String isNumber(String cell) {
        return "typeof(" + cell + ") RLIKE '^(double|float|decimal.*|(tiny|small|big)?int)$'";
    }

    @Override
    String isFloatingPoint(String cell) {
        return "typeof(" + cell + ") IN ('double', 'float')";
    }

    @Override
    Optional<String> isBoolean(String cell) {
        return Optional.of("typeof(" + cell + ") = 'boolean'");
    }

    /** Before Java 19, a large FLOAT is printed with more digits than it needs. */
    @Override
    String numberOf(String cell) {
        String exact = toDouble(cell);
        IntFunction<String> rounded = digits -> toDouble("format_string('%." + (digits - 1) + "e', " + exact + ")");
        String number = new CaseSql()
                .when("typeof(" + cell + ") <> 'float'", exact)
                .when("ABS(" + exact + ") < 1e7", toDouble(textOf(cell)))
                .otherwise(shortestFloat(exact, rounded));
        return "NANVL(" + number + ", NULL)";
    }

    @Override
    String lowerCase(String text) {
        return translateToLowerCase(text);
    }

    @Override
    String withoutPadding(String text) {
        return "TRIM(BOTH ' \\u00a0" + Sql.controlCharacters("\\%03o", "") + "' FROM " + text + ")";
    }

    /** A cast cannot stand in for this, since Spark's would also take 60d and 0x1p3. */
    @Override
    String matches(String text, String pattern) {
        return text + " RLIKE '^" + pattern + "\\\\z'";
    }

    @Override
    String raise(String message) {
        return "raise_error(" + message + ")";
    }

    /** Spark moves a filter before any step, multiplying its size at each, but not before a generator of its columns. */
    @Override
    List<String> fencedColumns(List<String> columns) {
        return List.of("inline(array(struct" + Sql.block(String.join(",\n", columns)) + "))");
    }

    /** Spark would apply a filter before the user's own, and so stop at a row that nobody asked for. */
    @Override
    Optional<String> checkingColumn(String condition) {
        return Optional.of("explode(array" + Sql.block(condition) + ") AS checked");
    }

    @Override
    RowLink rowLink() {
        return new CarriedRow("STRUCT(" + SOURCE + ".*)", false);
    }
}
