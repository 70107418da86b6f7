package dev.compileml4j.export.sql;

import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.number.Units;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.contract.Reading;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a column of any type as a number.
 *
 * <p>An amount is taken apart into its digits and its shape, in which N stands for the digits and U for the unit: the
 * shape of {@code ($ 1,200.50)} is {@code (UN)}. The text is in lower case by then, so neither letter can be its own.
 */
final class NumberSql {
    private static final List<String> POSITIVE_SHAPES = List.of("N", "UN", "NU");
    private static final List<String> NEGATIVE_SHAPES =
            List.of("-N", "-UN", "U-N", "-NU", "(N)", "(UN)", "U(N)", "(NU)");
    private static final List<String> DASH_SHAPES = List.of("-", "U-", "-U");

    private final SqlSyntax syntax;
    private final SourceColumn column;
    private final NumberForm form;
    private final String text;
    private final String digits;

    NumberSql(SqlSyntax syntax, SourceColumn column) {
        this.syntax = syntax;
        this.column = column;
        this.form = column.input() instanceof Input.Numeric number ? number.form() : NumberForm.PLAIN;
        this.text = column.text();
        this.digits = "d" + column.position();
    }

    private boolean isAmount() {
        return !form.unit().isEmpty() || form.dash() != NumberForm.Dash.UNKNOWN;
    }

    /** The column that {@link #value} needs beside the cell and its text, if any. */
    List<String> digitsColumn() {
        if (!isAmount()) {
            return List.of();
        }
        String bare = withUnitAsLetter();
        for (String decoration : List.of("U", " ", "(", ")", "-")) {
            bare = Sql.replace(bare, syntax.string(decoration), "''");
        }
        return List.of(bare + " AS " + digits);
    }

    private String withUnitAsLetter() {
        return form.unit().isEmpty() ? text : Sql.replace(text, syntax.string(LabelRule.PLAIN.key(form.unit())), "'U'");
    }

    /** A double, or NULL if the cell is missing. Any other cell stops the query. */
    String value() {
        CaseSql value = new CaseSql()
                .when(column.raw() + " IS NULL", "NULL")
                .when(syntax.isNumber(column.raw()), syntax.numberOf(column.raw()))
                .when(syntax.isNumeral(text), syntax.parse(text))
                .when(isOneOf(text, LabelRule.MISSING_KEYS), "NULL");
        if (form.readsBooleans()) {
            value.when(isOneOf(text, LabelRule.TRUE_KEYS), syntax.number(1));
            value.when(isOneOf(text, LabelRule.FALSE_KEYS), syntax.number(0));
        }
        syntax.infinity().ifPresent(infinity -> {
            value.when(isOneOf(text, List.of("inf", "+inf", "infinity", "+infinity")), infinity);
            value.when(isOneOf(text, List.of("-inf", "-infinity")), "-" + infinity);
        });
        if (isAmount()) {
            addAmountsTo(value);
        }
        String unit = form.unit().isEmpty() ? "" : ". It is counted in " + form.unit();
        return value.otherwise(column.refuse(syntax, Reading.NOT_A_NUMBER.complaint() + unit));
    }

    private void addAmountsTo(CaseSql value) {
        String shape = Sql.replace(Sql.replace(withUnitAsLetter(), digits, "'N'"), "' '", "''");
        String ungrouped = Sql.replace(digits, "','", "''");
        // With any unit but a percentage, 1.200 may well be over a thousand, from a place that writes decimal commas.
        String beyondDoubt = form.unit().equals("%")
                ? ""
                : " AND NOT (" + digits + " LIKE '%_.___' AND " + digits + " NOT LIKE '0%' AND LENGTH(" + digits
                        + ") <= 7)";
        // Beside a currency whose cents follow a point, even a lone comma parts thousands.
        String loneComma = Units.isMoney(form.unit()) && Units.usualMark(form.unit()) == DecimalMark.POINT
                ? "\n  OR " + shape + " LIKE '%U%' AND "
                        + syntax.isGroupedNumeral(syntax.concat(List.of(digits, "'.0'")))
                : "";
        String readable = "(" + syntax.isGroupedNumeral(digits) + loneComma + "\n  OR " + syntax.isNumeral(digits)
                + beyondDoubt + ")";

        if (form.dash() != NumberForm.Dash.UNKNOWN) {
            value.when(isOneOf(shape, DASH_SHAPES), form.dash() == NumberForm.Dash.ZERO ? syntax.number(0) : "NULL");
        }
        List<String> shapes = new ArrayList<>(POSITIVE_SHAPES);
        shapes.addAll(NEGATIVE_SHAPES);
        String sign = Sql.choice(isOneOf(shape, POSITIVE_SHAPES), "1", "-1");
        String wellFormed = isOneOf(shape, shapes) + " AND " + digits + " NOT LIKE '+%'\n  AND " + readable;
        value.when(wellFormed, sign + " * " + syntax.parse(ungrouped));
    }

    private String isOneOf(String value, List<String> texts) {
        return Sql.in(
                syntax.comparable(value), texts.stream().map(syntax::string).toList());
    }
}
