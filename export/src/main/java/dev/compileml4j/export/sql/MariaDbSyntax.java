package dev.compileml4j.export.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The SQL that MySQL and MariaDB share. */
public final class MariaDbSyntax extends RegexSyntax {
    private static final int NAME_LENGTH = 64;
    private static final String PADDING = "[\\x{01}-\\x{20}\\x{a0}]+";

    public MariaDbSyntax() {
        super("MySQL or MariaDB", "`", "DIV");
    }

    @Override
    Optional<String> objection(String name) {
        boolean fits = name.length() <= NAME_LENGTH
                && !name.endsWith(" ")
                && name.codePoints().allMatch(Character::isBmpCodePoint);
        return fits
                ? Optional.empty()
                : Optional.of("its names have at most 64 characters, none beyond U+FFFF, and no space at the end");
    }

    /** Hexadecimal means the same whatever the session's character set and its treatment of backslashes. */
    @Override
    String string(String text) {
        return text.chars().allMatch(c -> c >= ' ' && c <= '~' && c != '\\') && !Jinja.changes(text)
                ? super.string(text)
                : "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
    }

    /** Plain and hexadecimal strings can differ in collation, and a choice among them then has none. */
    @Override
    String chosenText(String choice) {
        return "CONVERT(" + choice + " USING utf8mb4)";
    }

    @Override
    Optional<String> infinity() {
        return Optional.empty();
    }

    @Override
    Optional<SqlType> enumType(String name, List<String> strings) {
        return Optional.of(SqlType.inlineEnum(strings));
    }

    @Override
    String tableOptions() {
        return " CHARACTER SET utf8mb4";
    }

    @Override
    String toLong(String value) {
        return "CAST(" + value + " AS SIGNED)";
    }

    /** There is no typeof. Beside a number, only another number or a BIT stays one; an enum or a date becomes text. */
    @Override
    String isNumber(String cell) {
        return "COERCIBILITY(COALESCE(" + cell + ", 0)) = COERCIBILITY(0)";
    }

    /** An exact type would give 0.0. */
    @Override
    String isFloatingPoint(String cell) {
        return Sql.choice(isNumber(cell), "CONCAT(" + cell + " - " + cell + " + 0.0) = '0'", "FALSE");
    }

    /** A FLOAT is printed with only six digits, so it is known by a printed value that is not its own. */
    @Override
    String numberOf(String cell) {
        String exact = toDouble(cell);
        String printed = toDouble("CONCAT(" + cell + ")");
        String magnitude = "FLOOR(LOG10(ABS(" + exact + ")))";
        return new CaseSql()
                .when(isBit(cell), exact)
                .when(printed + " = " + exact, exact)
                .when("ABS(" + exact + ") > 3.4e38 OR CAST(" + cell + " AS FLOAT) <> " + exact, printed)
                .otherwise(shortestFloat(
                        exact, digits -> "ROUND(" + exact + ", " + (digits - 1) + " - " + magnitude + ")"));
    }

    /** For a cell that {@link #isNumber}. A BIT's text is its bytes. */
    private static String isBit(String cell) {
        return "COERCIBILITY(" + cell + ") <> COERCIBILITY(0)";
    }

    @Override
    String textOf(String cell) {
        return Sql.choice(isNumber(cell) + " AND " + isBit(cell), utf8(cell + " + 0"), utf8(cell));
    }

    private static String utf8(String value) {
        return "CONVERT(" + value + " USING utf8mb4) COLLATE utf8mb4_bin";
    }

    /** LOWER would fold more than A-Z, and there is no TRANSLATE. */
    @Override
    String lowerCase(String text) {
        String lower = text;
        for (char letter = 'A'; letter <= 'Z'; letter++) {
            lower = "REPLACE(" + lower + ", '" + letter + "', '" + Character.toLowerCase(letter) + "')";
        }
        return lower;
    }

    @Override
    String withoutPadding(String text) {
        return "REGEXP_REPLACE(" + text + ", " + string("\\A" + PADDING + "|" + PADDING + "\\z") + ", '')";
    }

    /** Even a binary collation ignores spaces at the end. */
    @Override
    String comparable(String text) {
        return "CAST(" + text + " AS BINARY)";
    }

    /** A dollar sign would also match before a last line separator. */
    @Override
    String matches(String text, String pattern) {
        return "CONCAT(" + text + ", '|') REGEXP '^" + pattern + "[|]$'";
    }

    /** A query cannot raise an error of its own, but an overflow is one, and its message quotes the expression. */
    @Override
    String raise(String message) {
        return "9223372036854775807 + LENGTH(" + message + ")";
    }

    @Override
    String fenced(String select) {
        return Sql.block(select + "\nLIMIT 18446744073709551615");
    }

    /** Hashed, because the join is linear only if the key is short enough to index. Two floats can print alike. */
    String key(List<String> cells) {
        List<String> parts = cells.stream()
                .flatMap(cell -> Stream.of(
                        "QUOTE(HEX(CAST(" + cell + " AS BINARY)))",
                        "QUOTE(CASE WHEN " + isNumber(cell) + " THEN " + toDouble(cell) + " END)"))
                .toList();
        return "CAST(UNHEX(SHA2(" + Sql.call("CONCAT", parts) + ", 256)) AS BINARY(32))";
    }

    @Override
    RowLink rowLink() {
        return new KeyJoin(this);
    }
}
