package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.List;
import java.util.Optional;

/** The SQL of SQLite. No function there passes on its argument's collation, and LOWER changes only A-Z. */
public final class SqliteSyntax extends SqlSyntax {
    private static final int FRACTION_BITS = 52;
    private static final int LARGEST_SHIFT = 62;

    public SqliteSyntax() {
        // A name in double quotes that matches no column can be taken for a string.
        super("SQLite", "`", "/");
    }

    @Override
    String carriageReturn() {
        return "char(13)";
    }

    /** SQLite misreads some decimals by one bit, so a fraction is an integer scaled by powers of two, which is exact. */
    @Override
    String number(double value) {
        if (value == Math.rint(value) && Math.abs(value) < 0x1p53) {
            return Long.toString((long) value);
        }
        int exponent = Math.getExponent(value) - FRACTION_BITS;
        long mantissa = (long) Math.scalb(value, -exponent);
        int zeros = Long.numberOfTrailingZeros(mantissa);
        exponent += zeros;
        StringBuilder sql = new StringBuilder("(CAST(" + (mantissa >> zeros) + " AS REAL)");
        for (int bits = Math.abs(exponent); bits > 0; bits -= LARGEST_SHIFT) {
            sql.append(exponent < 0 ? " / " : " * ").append(1L << Math.min(bits, LARGEST_SHIFT));
        }
        return sql + " /* " + ShortestDouble.toString(value) + " */)";
    }

    @Override
    Optional<String> infinity() {
        return Optional.of("9e999");
    }

    /** Common builds refuse a statement of over a million bytes. */
    @Override
    boolean hasLongNumbers() {
        return true;
    }

    @Override
    String doubleType() {
        return "REAL";
    }

    @Override
    String greatest(List<String> values) {
        return Sql.call("MAX", values);
    }

    @Override
    String least(List<String> values) {
        return Sql.call("MIN", values);
    }

    @Override
    String isNumber(String cell) {
        return "typeof(" + cell + ") IN ('real', 'integer')";
    }

    @Override
    String isFloatingPoint(String cell) {
        return "typeof(" + cell + ") = 'real'";
    }

    @Override
    String numberOf(String cell) {
        return toDouble(cell);
    }

    @Override
    String withoutPadding(String text) {
        return "TRIM(" + text + ", char(32,160," + Sql.controlCharacters("%d", ",") + "))";
    }

    @Override
    String withoutLastZeros(String text) {
        return "RTRIM(" + text + ", '0')";
    }

    /** Comparing with a number converts text only if all of it is a number; the cast takes any prefix. */
    @Override
    String isNumeral(String text) {
        return "CAST(" + text + " AS NUMERIC) = " + text + " AND ABS(" + toDouble(text) + ") < 9e999";
    }

    @Override
    String isGroupedNumeral(String text) {
        String whole = "printf('%,d', CAST(REPLACE(" + text + ", ',', '') AS INTEGER))";
        return "(" + text + " GLOB '*,*,*' AND " + text + " = " + whole + " OR " + text + " GLOB " + whole
                + " || '.[0-9]*' AND " + text + " GLOB '*,*' AND " + text + " NOT GLOB '*.*[^0-9]*')";
    }

    /** SQLite's cast misreads some decimals by one bit. Up to 15 digits are a whole number over a power of ten, exactly. */
    @Override
    String parse(String numeral) {
        String digits = "REPLACE(" + numeral + ", '.', '')";
        String power = "'1e' || (LENGTH(" + numeral + ") - INSTR(" + numeral + ", '.'))";
        return Sql.choice(
                numeral + " GLOB '*.*' AND " + numeral + " NOT GLOB '*e*' AND LENGTH(LTRIM(" + digits
                        + ", '-+0')) <= 15 AND LENGTH(" + numeral + ") <= 23",
                toDouble(digits) + " / " + toDouble(power),
                toDouble(numeral));
    }

    @Override
    String concat(List<String> parts) {
        List<String> texts =
                parts.stream().map(part -> "COALESCE(" + part + ", '')").toList();
        return Sql.grouped(texts, group -> Sql.list(group, " || ", "\n|| "));
    }

    /** SQLite has no function that raises an error, but it quotes a bad JSON path in one. */
    @Override
    String raise(String message) {
        return "json_extract('{}', " + message + ")";
    }

    /** OFFSET fences as MATERIALIZED does, but makes no temporary table for each row. */
    @Override
    String fenced(String select) {
        return Sql.block(select + "\nLIMIT -1 OFFSET 0");
    }

    @Override
    RowLink rowLink() {
        return new JsonSubquery();
    }
}
