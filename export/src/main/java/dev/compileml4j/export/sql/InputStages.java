package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** From the user's columns, {@code v0} onward, to the features, {@code x0} onward: the encodings and §8. */
final class InputStages {
    static final String SOURCE_ROW = "source_row";
    static final String UNSEEN = "unseen_category_count";

    /** MariaDB's error gives this name and no more. */
    private static final String PROBLEM = "missing_or_unreadable_input";

    private final Syntax syntax;
    private final Features features;
    private final List<Input> inputs;

    InputStages(Syntax syntax, Features features) {
        this.syntax = syntax;
        this.features = features;
        this.inputs = features.inputs();
    }

    boolean hasCategories() {
        return !inputs.stream().allMatch(Input.Numeric.class::isInstance);
    }

    String sourceRow() {
        return syntax.sourceRow(inputs.stream()
                .map(input -> new Syntax.Cell(cell(input), input instanceof Input.TextCategory))
                .toList());
    }

    void addTo(Stages stages) {
        read(stages);
        if (hasCategories()) {
            stages.select(
                    "codes",
                    "Each category as its code, or -1 if the artifact has not seen it.",
                    IntStream.range(0, inputs.size()).mapToObj(this::code).toList());
        }
        if (features.missingPolicy() == MissingPolicy.REJECT) {
            rejectMissing(stages);
        }
        encode(stages);
    }

    private String cell(Input input) {
        return Syntax.SOURCE + "." + syntax.identifier(input.column());
    }

    private void read(Stages stages) {
        List<String> columns = new ArrayList<>(List.of(sourceRow() + " AS " + SOURCE_ROW));
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            if (input instanceof Input.TextCategory) {
                columns.add(syntax.readLabel(cell(input)) + " AS v" + i);
            } else {
                columns.add(syntax.readNumber(cell(input)) + " AS v" + i);
                syntax.isNotANumber(cell(input))
                        .ifPresent(test -> problems.add(Sql.when(test, message(input, "holds text, not a number"))));
            }
        }
        if (!problems.isEmpty()) {
            columns.add(Sql.cases("CASE", problems) + " AS " + PROBLEM);
        }
        stages.select("inputs", "Numbers as doubles, labels trimmed and in lower case, NULL if missing.", columns);
        stages.carry(SOURCE_ROW);
        if (!problems.isEmpty()) {
            stages.failOn("readable", "Stops the query at text that a cast would quietly misread.", PROBLEM);
        }
    }

    private String code(int i) {
        List<String> known;
        if (inputs.get(i) instanceof Input.TextCategory category) {
            known = category.labels().stream()
                    .map(label -> syntax.string(LabelRule.PLAIN.key(label)))
                    .toList();
        } else if (inputs.get(i) instanceof Input.NumericCategory category) {
            known = category.values().stream()
                    .map(value -> syntax.number(value + 0.0))
                    .toList();
        } else {
            return "v" + i;
        }
        List<String> branches = new ArrayList<>();
        for (int code = 0; code < known.size(); code++) {
            branches.add(Sql.when("v" + i + " = " + known.get(code), Integer.toString(code)));
        }
        branches.add(Sql.when("v" + i + " IS NOT NULL", "-1"));
        return Sql.comment(inputs.get(i).column()) + Sql.cases("CASE", branches) + " AS v" + i;
    }

    private String isMissing(int i) {
        return inputs.get(i) instanceof Input.Numeric ? "v" + i + " IS NULL" : "COALESCE(v" + i + ", -1) < 0";
    }

    private void rejectMissing(Stages stages) {
        List<String> columns = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            String cause = inputs.get(i) instanceof Input.Numeric ? "is missing" : "is missing or an unseen category";
            columns.add("v" + i);
            problems.add(Sql.when(isMissing(i), message(inputs.get(i), cause + ", and the missing policy is reject")));
        }
        columns.add(Sql.cases("CASE", problems) + " AS " + PROBLEM);
        stages.select("gaps", "The missing policy is reject (section 8).", columns);
        stages.failOn("complete", "Stops the query at a row with a gap.", PROBLEM);
    }

    private String message(Input input, String cause) {
        return syntax.string("compileml: " + input.column() + " " + cause);
    }

    private void encode(Stages stages) {
        List<String> columns = new ArrayList<>();
        List<String> unseen = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            String value = "v" + i;
            String missing = isMissing(i);
            List<String> takesBaseline = new ArrayList<>(List.of(missing));
            List<String> flags = new ArrayList<>();
            input.missingFlag().ifPresent(flag -> flags.add(feature(flag, Sql.choice(missing, "1", "0"))));
            if (input instanceof Input.Numeric numeric) {
                for (Input.SpecialValue special : numeric.specialValues()) {
                    takesBaseline.add(isSpecial(value, special));
                }
                numeric.specialValues().stream()
                        .flatMapToInt(special -> special.flag().stream())
                        .distinct()
                        .forEach(flag -> flags.add(specialFlag(numeric, value, flag)));
            } else {
                unseen.add(Sql.choice(value + " < 0", "1", "0"));
            }
            String baseline = syntax.number(features.baseline().get(input.feature()) + 0.0);
            columns.add(feature(input.feature(), Sql.choice(String.join(" OR ", takesBaseline), baseline, value)));
            columns.addAll(flags);
        }
        if (hasCategories()) {
            columns.add(Sql.sum(syntax, unseen) + " AS " + UNSEEN);
        }
        String purpose = "The features. A missing value, a special code or an unseen category takes the baseline.";
        if (syntax.joinsBack()) {
            stages.selectDistinct("features", purpose, columns);
        } else {
            stages.select("features", purpose, columns);
        }
        if (hasCategories()) {
            stages.carry(UNSEEN);
        }
    }

    private String isSpecial(String value, Input.SpecialValue special) {
        return value + " = " + syntax.number(special.value() + 0.0);
    }

    private String specialFlag(Input.Numeric input, String value, int flag) {
        List<String> tests = input.specialValues().stream()
                .filter(special -> special.flag().orElse(-1) == flag)
                .map(special -> isSpecial(value, special))
                .toList();
        return feature(flag, Sql.choice(String.join(" OR ", tests), "1", "0"));
    }

    private String feature(int feature, String expression) {
        return Sql.comment(features.names().get(feature)) + expression + " AS x" + feature;
    }
}
