package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.contract.Unmatched;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The steps that apply the input contract and the missing policy. They end with the features, {@code x0} onward. */
record InputSteps(SqlSyntax syntax, Features features, List<SourceColumn> columns, UnusualSql unusual) {
    /** In place of a code, for a label that the artifact does not store. */
    static final String UNMATCHED = "-1";

    /** The last step also picks any sentences, since a feature no longer shows that its value was missing. */
    void addTo(WithClause steps, RowLink.UserTable table, Optional<SentenceSql> sentences) {
        nameCells(steps, table);
        read(steps);
        if (columns.stream().anyMatch(column -> column.input() instanceof Input.NumericCategory)) {
            steps.select(
                    "codes",
                    "Categories that are written as numbers, as their codes.",
                    columns.stream().map(this::numericCode).toList());
        }
        List<SourceColumn> required = columns.stream()
                .filter(column -> features.requires(column.input()))
                .toList();
        if (!required.isEmpty()) {
            rejectMissing(steps, required);
        }
        encode(steps, sentences);
    }

    private void nameCells(WithClause steps, RowLink.UserTable table) {
        String purpose = "Each cell (c), and its text (t) without padding and with A-Z in lower case.";
        List<String> cells = each(column -> column.cell() + " AS " + column.raw());
        Optional<String> sourceRow = syntax.rowLink().sourceRow(table);
        if (sourceRow.isPresent()) {
            List<String> named = new ArrayList<>(cells);
            named.addAll(each(column -> text(column, column.cell()) + " AS " + column.text()));
            steps.readTable("cells", purpose, table.source(), sourceRow.get(), named);
        } else {
            steps.readOuterRow("row", "The inputs of one row.", cells);
            steps.nameMore("cells", purpose, each(column -> text(column, column.raw()) + " AS " + column.text()));
        }
    }

    private List<String> each(Function<SourceColumn, String> sql) {
        return columns.stream().map(sql).toList();
    }

    private String text(SourceColumn column, String cell) {
        String lower = syntax.lowerCase(syntax.textOf(cell));
        return column.input() instanceof Input.TextCategory category && category.rule() == LabelRule.PLAIN
                ? syntax.withoutPadding(lower)
                : syntax.withoutAsciiPadding(Sql.replace(lower, syntax.string("\u00a0"), "' '"));
    }

    private void read(WithClause steps) {
        List<LabelSql> labels = new ArrayList<>();
        List<String> digits = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (SourceColumn column : columns) {
            String value;
            if (column.input() instanceof Input.TextCategory category) {
                LabelSql label = new LabelSql(syntax, column, category);
                labels.add(label);
                value = label.code(refuses(category) ? column.refuse(syntax, complaint(category)) : UNMATCHED);
            } else {
                NumberSql number = new NumberSql(syntax, column);
                digits.addAll(number.digitsColumn());
                value = number.value();
            }
            values.add(Sql.comment(column.name()) + value + " AS " + column.value());
        }
        replaceLetters(steps, labels);
        steps.nameMore("amounts", "The digits (d) of each amount, without its unit, sign or brackets.", digits);
        steps.select("inputs", "Numbers as doubles, and labels as codes or as -1 if unseen. NULL is missing.", values);
    }

    private static void replaceLetters(WithClause steps, List<LabelSql> labels) {
        int count = labels.stream().mapToInt(LabelSql::steps).max().orElse(0);
        for (int step = 1; step <= count; step++) {
            int current = step;
            steps.nameMore(
                    "letters_" + step,
                    "Other letters in lower case, with their accents as separate marks.",
                    labels.stream()
                            .filter(label -> label.steps() >= current)
                            .map(label -> label.replaced(current))
                            .toList());
        }
    }

    /** Whether a label that the category does not know stops the query. */
    private boolean refuses(Input.Category category) {
        return category.unmatched() instanceof Unmatched.Refused
                || (category.unmatched() instanceof Unmatched.AsMissing && features.requires(category));
    }

    private static String complaint(Input.Category category) {
        boolean isBoolean = category instanceof Input.TextCategory text && text.isBoolean();
        return (isBoolean ? Reading.NOT_A_BOOLEAN : Reading.UNKNOWN_LABEL).complaint();
    }

    private String numericCode(SourceColumn column) {
        String value = column.value();
        if (!(column.input() instanceof Input.NumericCategory category)) {
            return value;
        }
        CaseSql code = new CaseSql();
        for (int position = 0; position < category.size(); position++) {
            code.when(
                    column.isEqual(syntax, category.values().get(position)), Integer.toString(category.code(position)));
        }
        String refusal = syntax.stop(column.name() + " " + complaint(category) + ". Found: ", value);
        code.when(value + " IS NOT NULL", refuses(category) ? refusal : UNMATCHED);
        return Sql.comment(column.name()) + code.end() + " AS " + value;
    }

    private void rejectMissing(WithClause steps, List<SourceColumn> required) {
        CaseSql check = new CaseSql();
        for (SourceColumn column : required) {
            String refusal = syntax.stop(column.name() + " " + Reading.REQUIRED.complaint(), column.value());
            check.when(column.value() + " IS NULL", refusal);
        }
        String purpose = "The missing policy of these columns is reject, so a gap stops the query.";
        steps.require("complete", purpose, check.otherwise("0") + " = 0");
    }

    private void encode(WithClause steps, Optional<SentenceSql> sentences) {
        List<String> encoded = new ArrayList<>();
        for (SourceColumn column : columns) {
            encoded.addAll(featuresOf(column));
            double baseline = features.baseline().get(column.input().feature());
            sentences.ifPresent(numbered -> encoded.addAll(numbered.picks(column, baseline)));
        }
        Map<String, String> carried = unusual.carried();
        carried.forEach((name, bits) -> encoded.add(bits + " AS " + name));
        String purpose =
                "The features, where a gap or a special code takes the baseline. Then a bit for each unusual input."
                        + (sentences.isPresent() ? " Also the sentence (s) that a notice would give." : "");
        if (syntax.rowLink().needsDistinctRows()) {
            steps.selectDistinct("features", purpose, encoded);
        } else {
            steps.select("features", purpose, encoded);
        }
        carried.keySet().forEach(steps::carry);
    }

    private List<String> featuresOf(SourceColumn column) {
        Input input = column.input();
        String missing = column.isMissing();
        List<Input.SpecialValue> specials = input instanceof Input.Numeric number ? number.specialValues() : List.of();

        String baseline = syntax.number(features.baseline().get(input.feature()) + 0.0);
        CaseSql own = new CaseSql().when(missing, baseline);
        List<String> encoded = new ArrayList<>();
        input.missingFlag().ifPresent(flag -> encoded.add(feature(flag, Sql.choice(missing, "1", "0"))));
        for (Input.SpecialValue special : specials) {
            String isSpecial = column.isEqual(syntax, special.value());
            own.when(isSpecial, baseline);
            special.flag().ifPresent(flag -> encoded.add(feature(flag, Sql.choice(isSpecial, "1", "0"))));
        }
        if (input instanceof Input.Category category && category.unmatched() instanceof Unmatched.Other other) {
            own.when(column.isUnmatched(), Integer.toString(other.code()));
        }
        encoded.add(0, feature(input.feature(), own.otherwise(column.value())));
        return encoded;
    }

    private String feature(int feature, String expression) {
        return Sql.comment(features.names().get(feature)) + expression + " AS x" + feature;
    }
}
