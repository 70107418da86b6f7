package dev.compileml4j.parity.sql;

import dev.compileml4j.export.SqlExport.Dialect;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** The ordinary ways in which a table holds the records of {@link LoanArtifact}. None may be refused. */
enum Storage {
    DOUBLES_AND_BOOLEANS,
    FLOATS_AND_CHARS,
    DECIMALS_AND_INTEGERS,
    ENUMS,
    /** With any case, padding, accents, units and words for a gap, in a collation that ignores some of those. */
    LOOSE_TEXT;

    private static final List<String> PADDING = List.of("", "", " ", "\u00a0", "\t ", " \r\n");
    private static final List<String> GAPS =
            Arrays.asList(null, "", " ", "NA", "n/a", "NULL", "NaN", "#N/A", ".", "\\N");

    /** Each record has a Double, a Boolean, a String or null for each column. */
    static List<Map<String, Object>> records(int count, Random random) {
        Map<String, List<?>> choices = new LinkedHashMap<>();
        choices.put("ratio", LoanArtifact.RATIOS);
        choices.put("term", LoanArtifact.TERMS);
        choices.put("insured", List.of(true, false));
        choices.put("rate", LoanArtifact.RATES);
        choices.put("amount", LoanArtifact.AMOUNTS);
        choices.put("owner", List.of(true, false));
        choices.put("home", with(LoanArtifact.HOMES, "boat", "ówn", "own\u2003"));
        choices.put("city", with(LoanArtifact.CITIES, "Munchen", "Zurich", "Paris"));
        choices.put("grade", with(LoanArtifact.GRADES, "100", "1.5", "1."));
        choices.put("sector", List.of("01", "1.10", "7", "8"));
        choices.put("zip", List.of("02134", "10001", "2134"));
        choices.put("region", List.of(10.0, 20.0, 30.0, 2.0));
        List<Map<String, Object>> records = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            Map<String, Object> record = new LinkedHashMap<>();
            choices.forEach(
                    (column, values) -> record.put(column, random.nextInt(8) == 0 ? null : any(values, random)));
            records.add(record);
        }
        return records;
    }

    private static List<String> with(List<String> known, String... unseen) {
        List<String> labels = new ArrayList<>(known);
        labels.addAll(List.of(unseen));
        return labels;
    }

    private static <T> T any(List<T> values, Random random) {
        return values.get(random.nextInt(values.size()));
    }

    List<TypedColumn> columns(Dialect dialect, List<Map<String, Object>> records, Random random) {
        return records.get(0).keySet().stream()
                .map(column -> new TypedColumn(
                        column,
                        type(dialect, column),
                        records.stream()
                                .map(record -> record.get(column))
                                .map(value -> this == LOOSE_TEXT ? loosely(column, value, random) : plainly(value))
                                .toList()))
                .toList();
    }

    private String type(Dialect dialect, String column) {
        boolean truth = List.of("insured", "owner").contains(column);
        boolean whole = List.of("term", "region").contains(column);
        boolean label = List.of("home", "city", "grade", "sector", "zip").contains(column);
        return switch (this) {
            case DOUBLES_AND_BOOLEANS -> truth ? "BOOLEAN" : label ? text(dialect) : eightBytes(dialect);
            case FLOATS_AND_CHARS -> label ? "CHAR(20)" : fourBytes(dialect);
            case DECIMALS_AND_INTEGERS -> {
                String flag = dialect == Dialect.MYSQL ? "BIT(1)" : "SMALLINT";
                yield truth ? flag : whole ? "BIGINT" : label ? "VARCHAR(20)" : "DECIMAL(30, 12)";
            }
            case ENUMS -> TypedColumn.ENUM;
            case LOOSE_TEXT ->
                switch (dialect) {
                    case POSTGRESQL, ANSI -> "TEXT COLLATE loose";
                    case DUCKDB -> "TEXT COLLATE NOCASE.NOACCENT";
                    case MYSQL -> "TEXT COLLATE utf8mb4_unicode_ci";
                    case SQLITE -> "TEXT COLLATE NOCASE";
                    case SPARK -> "STRING";
                };
        };
    }

    static String text(Dialect dialect) {
        return dialect == Dialect.SPARK ? "STRING" : "TEXT";
    }

    static String eightBytes(Dialect dialect) {
        return dialect == Dialect.SPARK ? "DOUBLE" : "DOUBLE PRECISION";
    }

    /** To MariaDB, REAL is a double. SQLite has only doubles. */
    static String fourBytes(Dialect dialect) {
        return dialect == Dialect.MYSQL ? "FLOAT" : "REAL";
    }

    private static String plainly(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? "1" : "0";
        }
        return value instanceof Double number
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : (String) value;
    }

    private static String loosely(String column, Object value, Random random) {
        if (value == null) {
            return any(GAPS, random);
        }
        String text = any(spellings(column, value), random);
        String cased = any(List.of(text, text.toUpperCase(Locale.ROOT), text.toLowerCase(Locale.ROOT)), random);
        return any(PADDING, random) + cased + any(PADDING, random);
    }

    private static List<String> spellings(String column, Object value) {
        String plain = plainly(value);
        if (value instanceof Boolean truth) {
            return truth ? List.of("True", "t", "Yes", "y", "1", "1.0") : List.of("False", "f", "No", "n", "0", "0.00");
        }
        if (value instanceof Double number) {
            String money = String.format(Locale.ROOT, "%,.2f", Math.abs(number));
            return switch (column) {
                case "rate" -> List.of(plain, plain + "%", plain + "\u00a0%");
                case "amount" ->
                    number < 0
                            ? List.of(plain, "-$" + money, "$-" + money, "($" + money + ")", "$ (" + money + ")")
                            : List.of(plain, money, "$" + money, money + " $", number == 0 ? "$ -" : "$ " + plain);
                default -> List.of(plain, number.toString(), (number < 0 ? "" : "+") + plain + "e0");
            };
        }
        return List.of(
                plain,
                Normalizer.normalize(plain, Normalizer.Form.NFD),
                plain.replace(' ', '\u00a0'),
                plain.matches("-?[0-9]+") ? plain + ".00" : plain);
    }
}
