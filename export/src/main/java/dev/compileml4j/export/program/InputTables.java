package dev.compileml4j.export.program;

import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.export.program.Cell.Amount;
import dev.compileml4j.export.program.Cell.Index;
import dev.compileml4j.export.program.Cell.Real;
import dev.compileml4j.export.program.Cell.Text;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.contract.Input;
import java.util.List;

/** The tables with which a generated program turns a record into features. */
final class InputTables {
    // The templates test these numbers.
    private static final int NUMBER = 0;
    private static final int NUMERIC_CATEGORY = 1;
    private static final int TEXT_CATEGORY = 2;

    private final Table inputs = new Table(
            "input",
            "The columns of a record. Kind 0 is a number, 1 a category written as a number, and 2 one written as text."
                    + " First and last bound the known numbers or labels of the column.",
            "name",
            "kind",
            "feature",
            "missing_flag",
            "first",
            "last");
    private final Table numbers = new Table(
            "known_number",
            "Special values, which become the baseline and may set a flag feature, and numeric categories, which"
                    + " become their code.",
            "value",
            "becomes",
            "flag");
    private final Table labels = new Table(
            "known_label", "Text categories, trimmed and with A-Z in lower case, and their codes.", "key", "becomes");

    private InputTables() {}

    static List<Table> of(Features features) {
        InputTables tables = new InputTables();
        features.inputs().forEach(input -> tables.add(input, features.baseline().get(input.feature())));
        return List.of(tables.inputs, tables.numbers, tables.labels);
    }

    private void add(Input input, double baseline) {
        Table known = input instanceof Input.TextCategory ? labels : numbers;
        int first = known.size();
        known.heading(input.column());
        int kind = addKnownValues(input, baseline);
        inputs.add(
                new Text(input.column()),
                new Amount(kind),
                new Index(input.feature()),
                new Index(input.missingFlag().orElse(-1)),
                new Index(first),
                new Index(known.size() - 1));
    }

    /** Returns the input's kind. */
    private int addKnownValues(Input input, double baseline) {
        if (input instanceof Input.TextCategory category) {
            for (int code = 0; code < category.labels().size(); code++) {
                labels.add(new Text(LabelRule.PLAIN.key(category.labels().get(code))), new Real(code));
            }
            return TEXT_CATEGORY;
        }
        if (input instanceof Input.NumericCategory category) {
            for (int code = 0; code < category.values().size(); code++) {
                numbers.add(new Real(category.values().get(code)), new Real(code), Index.NONE);
            }
            return NUMERIC_CATEGORY;
        }
        for (Input.SpecialValue special : ((Input.Numeric) input).specialValues()) {
            numbers.add(
                    new Real(special.value()),
                    new Real(baseline),
                    new Index(special.flag().orElse(-1)));
        }
        return NUMBER;
    }
}
