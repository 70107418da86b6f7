package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.LabelTable;
import dev.compileml4j.runtime.contract.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Reads a column of any type as a category's code, by its {@link LabelRule} and its {@link LabelTable}. */
final class LabelSql {
    /** Before 3.46, SQLite's parser has room for few more nested calls. */
    private static final int REPLACEMENTS_A_STEP = 20;

    private static final String BOOLEAN_FOR_LABEL =
            "is a boolean that matches no label for certain. Give the label as it was written in training";

    private static final Pattern WHOLE = Pattern.compile("-?[0-9]+");
    private static final Pattern NUMERAL = Pattern.compile("-?[0-9]+(\\.[0-9]+)?(e[-+]?[0-9]+)?");

    /** Numbers of up to six digits in their shortest form, which every engine prints so from any float. */
    private static final Pattern PRINTED_ALIKE =
            Pattern.compile("0|-?[1-9][0-9]{0,5}|-?(?=.{3,7}$)(?!0\\.000)(0|[1-9][0-9]*)\\.[0-9]*[1-9]");

    private final SqlSyntax syntax;
    private final SourceColumn column;
    private final Input.TextCategory category;
    private final Map<String, Integer> codes;
    private final List<String> shortened;
    private final List<Map.Entry<Character, String>> replacements;

    LabelSql(SqlSyntax syntax, SourceColumn column, Input.TextCategory category) {
        LabelTable table = new LabelTable(category);
        this.syntax = syntax;
        this.column = column;
        this.category = category;
        this.codes = table.codes();
        this.shortened = table.shortenedNumerals();
        // The column's text already has a space for each no-break space.
        this.replacements = table.replacements().entrySet().stream()
                .filter(replacement -> !replacement.getValue().equals(" "))
                .toList();
    }

    /** How many steps it takes to replace the letters beyond ASCII. */
    int steps() {
        return (replacements.size() + REPLACEMENTS_A_STEP - 1) / REPLACEMENTS_A_STEP;
    }

    /** This category's column in one of those steps, counted from 1. */
    String replaced(int step) {
        String text = textAfter(step - 1);
        int end = Math.min(step * REPLACEMENTS_A_STEP, replacements.size());
        for (Map.Entry<Character, String> letter : replacements.subList((step - 1) * REPLACEMENTS_A_STEP, end)) {
            text = Sql.replace(text, syntax.string(letter.getKey().toString()), syntax.string(letter.getValue()));
        }
        return text + " AS " + textAfter(step);
    }

    private String textAfter(int steps) {
        return steps == 0 ? column.text() : column.text() + "_" + steps;
    }

    /** The code, NULL if the cell is missing, or {@code unmatched}. A number that could be a code stops the query. */
    String code(String unmatched) {
        String key = syntax.comparable(textAfter(steps()));
        CaseSql others = new CaseSql().when(column.raw() + " IS NULL", "NULL");
        List<String> missing = keys(code -> code == LabelTable.MISSING);
        if (!missing.isEmpty()) {
            others.when(Sql.in(key, strings(missing, "")), "NULL");
        }
        List<String> refused = keys(code -> code == LabelTable.REFUSED);
        String refusal = column.refuse(syntax, Reading.NUMBER_FOR_LABEL.complaint());
        if (!refused.isEmpty()) {
            others.when(isOneOf(key, refused), refusal);
        }
        List<String> known = keys(code -> code >= 0);
        // Among Y, N and U, a boolean is no new label, but nothing says which of them it is.
        if (known.stream().anyMatch(label -> LabelRule.truth(label).isPresent()) && !category.isBoolean()) {
            syntax.isBoolean(column.raw())
                    .ifPresent(test -> others.when(test, column.refuse(syntax, BOOLEAN_FOR_LABEL)));
        }
        String withoutZeroFraction = lookUp(upToZeroFraction(), whole(known), ".", unmatched);
        String code = lookUp(key, known, "", others.otherwise(withoutZeroFraction));

        List<String> doubts = new ArrayList<>();
        if (known.stream().anyMatch(LabelSql::isLostInAFloat)) {
            doubts.add(syntax.isFloatingPoint(column.raw()) + " AND " + key + " <> 'nan'");
        }
        if (!shortened.isEmpty()) {
            doubts.add(syntax.isNumber(column.raw()) + " AND (" + isOneOf(key, shortened) + ")");
        }
        return doubts.isEmpty() ? code : Sql.choice(String.join("\nOR ", doubts), refusal, code);
    }

    private String isOneOf(String key, List<String> numerals) {
        List<String> whole = strings(whole(numerals), ".");
        return Sql.in(key, strings(numerals, "")) + (whole.isEmpty() ? "" : " OR " + Sql.in(upToZeroFraction(), whole));
    }

    /** A float cannot tell 1.10 from 1.1, and engines print a long one each in its own way. */
    private static boolean isLostInAFloat(String key) {
        return NUMERAL.matcher(key).matches() && !PRINTED_ALIKE.matcher(key).matches();
    }

    /** "1." for 1.0 and for 1.00. Nothing else gives digits and then a point. */
    private String upToZeroFraction() {
        String text = column.text();
        return "CASE WHEN " + text + " LIKE '%0' THEN " + syntax.comparable(syntax.withoutLastZeros(text)) + " END";
    }

    private List<String> keys(IntPredicate byCode) {
        return codes.entrySet().stream()
                .filter(entry -> byCode.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The keys that a fraction of zeros may follow. */
    private List<String> whole(List<String> keys) {
        boolean dropsZeros = category.rule().dropsZeroFraction();
        return dropsZeros ? keys.stream().filter(WHOLE.asMatchPredicate()).toList() : List.of();
    }

    private List<String> strings(List<String> keys, String suffix) {
        return keys.stream().map(key -> syntax.string(key + suffix)).toList();
    }

    private String lookUp(String operand, List<String> keys, String suffix, String otherwise) {
        CaseSql code = new CaseSql(operand);
        keys.forEach(key -> code.when(syntax.string(key + suffix), String.valueOf(codes.get(key))));
        return keys.isEmpty() ? otherwise : code.otherwise(otherwise);
    }
}
