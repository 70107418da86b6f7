package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** How one engine spells what the query needs. Arguments and results are SQL unless they are called a name or text. */
public abstract class SqlSyntax {
    /** The alias of the user's table. */
    static final String SOURCE = "cml_source";

    private final String engine;
    private final String quote;
    private final String div;

    /**
     * @param quote the character on each side of a name
     * @param div the operator that divides integers, rounding toward zero
     */
    SqlSyntax(String engine, String quote, String div) {
        this.engine = engine;
        this.quote = quote;
        this.div = div;
    }

    final String engine() {
        return engine;
    }

    final String identifier(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    final String divide(String dividend, long divisor) {
        return dividend + " " + div + " " + divisor;
    }

    /** Why no column can have this name, if so. */
    Optional<String> objection(String name) {
        return Optional.empty();
    }

    /** Equal for two names that the engine takes for one column. */
    String columnIdentity(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Exactly this text, which Jinja too leaves as it is. */
    String string(String text) {
        List<String> parts = Jinja.splitInsideMarkers(text).stream()
                .map(part -> "'" + part.replace("'", "''") + "'")
                .map(part -> part.contains("\r")
                        ? "(" + part.replace("\r", "' || " + carriageReturn() + " || '") + ")"
                        : part)
                .toList();
        return Sql.grouped(parts, group -> "(" + String.join(" || ", group) + ")");
    }

    /** A choice among {@linkplain #string strings}, as text that the user can compare as a column's. */
    String chosenText(String choice) {
        return choice;
    }

    String carriageReturn() {
        return "chr(13)";
    }

    /** Exactly this finite double. Without an exponent, most engines would read a decimal. */
    String number(double value) {
        String text = ShortestDouble.toString(value);
        return text.contains("e") ? text : text + "e0";
    }

    /** Empty if the engine has none. */
    Optional<String> infinity() {
        return Optional.of(toDouble("'Infinity'"));
    }

    /** Whether numbers are so long that each threshold must be written only once. */
    boolean hasLongNumbers() {
        return false;
    }

    String doubleType() {
        return "DOUBLE";
    }

    /** The type of 4-byte floats, or of the nearest thing to them. */
    String floatType() {
        return "FLOAT";
    }

    /** The type of a column that holds only these strings. Empty if the engine has none. */
    Optional<SqlType> enumType(String name, List<String> strings) {
        return Optional.empty();
    }

    String textType() {
        return "TEXT";
    }

    /** What must follow the columns in CREATE TABLE. */
    String tableOptions() {
        return "";
    }

    String toLong(String value) {
        return "CAST(" + value + " AS BIGINT)";
    }

    String toDouble(String value) {
        return "CAST(" + value + " AS " + doubleType() + ")";
    }

    /** The constant at a position, counted from 0. Empty if the engine has no arrays. */
    Optional<String> element(List<Long> constants, String position) {
        return Optional.empty();
    }

    String greatest(List<String> values) {
        return Sql.call("GREATEST", values);
    }

    String least(List<String> values) {
        return Sql.call("LEAST", values);
    }

    // A query does not know its table's types, so whatever takes a cell must be valid SQL for a cell of any type.

    /** Whether the cell has a numeric type. An enum has none, whatever its labels. */
    abstract String isNumber(String cell);

    /** Whether the cell has a floating-point type. */
    abstract String isFloatingPoint(String cell);

    /** Whether the cell has a boolean type. Empty if the engine's booleans are 0 and 1. */
    Optional<String> isBoolean(String cell) {
        return Optional.empty();
    }

    /** A cell of a numeric type as the nearest double, and NULL for NaN. A 4-byte float means its shortest decimal. */
    abstract String numberOf(String cell);

    /** The cell as the engine prints it, free of its column's collation. */
    String textOf(String cell) {
        return "CAST(" + cell + " AS " + textType() + ")";
    }

    /** A-Z in lower case, and nothing else changed. */
    String lowerCase(String text) {
        return "LOWER(" + text + ")";
    }

    /** Without U+0001 to U+0020 and the no-break space at either end. */
    abstract String withoutPadding(String text);

    /** The same for text that has no no-break space, which some engines can do sooner. */
    String withoutAsciiPadding(String text) {
        return withoutPadding(text);
    }

    String withoutLastZeros(String text) {
        return "TRIM(TRAILING '0' FROM " + text + ")";
    }

    /** The text in a form that is equal to a string only if every byte is. */
    String comparable(String text) {
        return text;
    }

    /** Whether text in lower case is a plain, finite number. */
    abstract String isNumeral(String text);

    /** Whether the text is a number with commas between its thousands, beyond doubt. */
    abstract String isGroupedNumeral(String text);

    /** The double nearest to text that {@link #isNumeral}. */
    String parse(String numeral) {
        return toDouble(numeral);
    }

    /** The parts that are not NULL, joined. */
    String concat(List<String> parts) {
        return Sql.grouped(parts, group -> {
            List<String> arguments =
                    Stream.concat(Stream.of("''"), group.stream()).toList();
            return "CONCAT_WS" + Sql.list(arguments, ", ", ",\n");
        });
    }

    /** A number whose evaluation stops the query with this text. The value must not be a constant. */
    String stop(String text, String value) {
        return raise(concat(List.of(string("compileml: " + text), value)));
    }

    abstract String raise(String message);

    /** The body of a step that the engine works out once, rather than copying its expressions into every later use. */
    String fenced(String select) {
        return Sql.block(select);
    }

    /** These named columns, such that a later filter on one is not worked out by copying in every step before. */
    List<String> fencedColumns(List<String> columns) {
        return columns;
    }

    /** A column that works out the condition even if nothing reads it. Empty where a filter does that job. */
    Optional<String> checkingColumn(String condition) {
        return Optional.empty();
    }

    abstract RowLink rowLink();

    /** A-Z in lower case, and nothing else changed, for the engines that have TRANSLATE. */
    static String translateToLowerCase(String text) {
        return "TRANSLATE(" + text + ", 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz')";
    }

    /**
     * The shortest decimal of a 4-byte float, for the engines that do not always print it. Nine digits are enough, and a
     * decimal of fewer than six is also the nearest one of six.
     *
     * @param exact the float as a double
     * @param rounded that double, rounded to a number of significant digits
     */
    static String shortestFloat(String exact, IntFunction<String> rounded) {
        CaseSql shortest = new CaseSql();
        for (int digits = 6; digits < 9; digits++) {
            String decimal = rounded.apply(digits);
            shortest.when("CAST(" + decimal + " AS FLOAT) = " + exact, decimal);
        }
        return shortest.otherwise(rounded.apply(9));
    }
}
