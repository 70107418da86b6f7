package dev.compileml4j.export.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The SQL of PostgreSQL. */
public final class PostgresSyntax extends RegexSyntax {
    private static final int NAME_BYTES = 63;
    private static final String FLOATS = "float8,float4";
    private static final String PADDING = "([\\x01-\\x20]|\u00a0)+";

    public PostgresSyntax() {
        super("PostgreSQL", "\"", "/");
    }

    @Override
    Optional<String> element(List<Long> constants, String position) {
        return Optional.of("(ARRAY[" + Sql.numbers(constants) + "])[" + position + " + 1]");
    }

    @Override
    String columnIdentity(String name) {
        String kept = name;
        while (kept.getBytes(UTF_8).length > NAME_BYTES) {
            kept = kept.substring(0, kept.offsetByCodePoints(kept.length(), -1));
        }
        return kept;
    }

    /** The E form means the same whatever standard_conforming_strings says. */
    @Override
    String string(String text) {
        return text.contains("\\") || Jinja.changes(text) ? "E" + Sql.escapedString(text, "''") : super.string(text);
    }

    @Override
    String number(double value) {
        return "DOUBLE PRECISION '" + ShortestDouble.toString(value) + "'";
    }

    @Override
    String doubleType() {
        return "DOUBLE PRECISION";
    }

    @Override
    String floatType() {
        return "REAL";
    }

    @Override
    Optional<SqlType> enumType(String name, List<String> strings) {
        return Optional.of(new SqlType(
                name,
                List.of("CREATE TYPE " + name + " AS ENUM (" + String.join(", ", strings) + ")"),
                List.of("DROP TYPE " + name)));
    }

    @Override
    String isNumber(String cell) {
        return hasType(cell, "float8,int4,numeric,int8,float4,int2");
    }

    @Override
    String isFloatingPoint(String cell) {
        return hasType(cell, FLOATS);
    }

    @Override
    Optional<String> isBoolean(String cell) {
        return Optional.of(hasType(cell, "bool"));
    }

    private static String hasType(String cell, String types) {
        return typeOf(cell) + " = ANY (" + typeArray(types) + ")";
    }

    /** COALESCE gives a domain's base type. */
    private static String typeOf(String cell) {
        return "pg_typeof(COALESCE(" + cell + ", NULL))";
    }

    private static String typeArray(String types) {
        return "CAST('{" + types + "}' AS REGTYPE[])";
    }

    /**
     * A direct cast would widen a REAL, and for a boolean or an enum it does not even parse. CONCAT keeps the planner
     * from trying the cast on a view's constant, whatever its type.
     */
    @Override
    String numberOf(String cell) {
        return "NULLIF(" + toDouble("CONCAT(" + cell + ")") + ", 'NaN')";
    }

    /** Under the C collation, LOWER also knows no letters but A-Z. */
    @Override
    String textOf(String cell) {
        return super.textOf(cell) + " COLLATE \"C\"";
    }

    /**
     * A condition on the table that stops the query if a setting of the session would make it misread one of these cells.
     * Other engines know no REGTYPE, and so refuse the whole query, as they should.
     *
     * <p>The planner expects few rows to pass an equality. That is welcome, since it puts off the JIT, which takes about a
     * million rows to repay.
     */
    String sessionCheck(List<String> cells) {
        String types = cells.stream().map(PostgresSyntax::typeOf).collect(Collectors.joining(",\n"));
        String refusal = stop("a floating-point column would lose digits. First SET extra_float_digits = 1", "NULL");
        String check = new CaseSql()
                .when("(SELECT CAST(current_setting('extra_float_digits') AS INTEGER) > 0)", "0")
                .when(typeArray(FLOATS) + " && CAST(ARRAY[\n" + Sql.indent(types) + "\n] AS REGTYPE[])", refusal)
                .otherwise("0");
        return check + " = 0";
    }

    /** In a SQL_ASCII database, BTRIM would take each byte of a no-break space for padding. */
    @Override
    String withoutPadding(String text) {
        return "REGEXP_REPLACE(" + text + ", " + string("^" + PADDING + "|" + PADDING + "$") + ", '', 'g')";
    }

    @Override
    String withoutAsciiPadding(String text) {
        return "BTRIM(" + text + ", E' " + Sql.controlCharacters("\\%o", "") + "')";
    }

    @Override
    String matches(String text, String pattern) {
        return text + " ~ '^" + pattern + "$'";
    }

    /** A failed cast quotes its text. The planner never works out CONCAT_WS beforehand, even of constants. */
    @Override
    String raise(String message) {
        return "CAST(" + message + " AS INTEGER)";
    }

    /** OFFSET fences as MATERIALIZED does, but lets the rows stream. */
    @Override
    String fenced(String select) {
        return Sql.block(select + "\nOFFSET 0");
    }

    @Override
    RowLink rowLink() {
        return new LateralJoin(this);
    }
}
