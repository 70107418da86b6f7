package dev.compileml4j.export.sql;

import dev.compileml4j.runtime.InputColumn.Range;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Payload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Which inputs were missing, unseen or out of range. The steps carry a bit for each, and only the result has names. */
final class UnusualSql {
    private static final String UNSEEN_COUNT = "unseen_category_count";
    private static final int BITS_A_COLUMN = 60;

    /** An input that one of the outputs can name, when the condition holds. */
    private record Mention(String input, String condition) {}

    private final Syntax syntax;
    private final List<Input> inputs;
    private final Map<String, List<Mention>> mentionsByOutput = new LinkedHashMap<>();

    UnusualSql(Syntax syntax, Features features) {
        this.syntax = syntax;
        this.inputs = features.inputs();
        List<Mention> unseen = mentions((input, value) ->
                Optional.of(value + " = " + InputStages.UNMATCHED).filter(test -> input instanceof Input.Category));
        if (features.recordsTraining()) {
            mentionsByOutput.put(Payload.MISSING, mentions((input, value) -> Optional.of(value + " IS NULL")));
            mentionsByOutput.put(Payload.UNSEEN, unseen);
            mentionsByOutput.put(Payload.OUT_OF_RANGE, mentions(this::isOutOfRange));
        } else if (!unseen.isEmpty()) {
            mentionsByOutput.put(Payload.UNSEEN, unseen);
        }
    }

    private List<Mention> mentions(BiFunction<Input, String, Optional<String>> conditionOfValue) {
        List<Mention> mentions = new ArrayList<>();
        for (int position = 0; position < inputs.size(); position++) {
            Input input = inputs.get(position);
            conditionOfValue
                    .apply(input, SourceColumn.value(position))
                    .ifPresent(condition -> mentions.add(new Mention(input.column(), condition)));
        }
        return mentions;
    }

    private Optional<String> isOutOfRange(Input input, String value) {
        if (!(input instanceof Input.Numeric number) || number.range().isEmpty()) {
            return Optional.empty();
        }
        Range range = number.range().get();
        List<String> beyond = new ArrayList<>();
        if (Double.isFinite(range.least())) {
            beyond.add(value + " < " + syntax.number(range.least()));
        }
        if (Double.isFinite(range.greatest())) {
            beyond.add(value + " > " + syntax.number(range.greatest()));
        }
        StringBuilder condition = new StringBuilder("(" + String.join(" OR ", beyond) + ")");
        number.specialValues()
                .forEach(special -> condition.append(" AND " + value + " <> " + syntax.number(special.value() + 0.0)));
        return beyond.isEmpty() ? Optional.empty() : Optional.of(condition.toString());
    }

    List<String> listNames() {
        return List.copyOf(mentionsByOutput.keySet());
    }

    /** What the steps must carry, by name, as expressions over the inputs' values. */
    Map<String, String> carried() {
        Map<String, String> columns = new LinkedHashMap<>();
        mentionsByOutput.forEach((output, mentions) -> {
            for (int from = 0; from < mentions.size(); from += BITS_A_COLUMN) {
                List<String> bits = new ArrayList<>();
                for (int i = from; i < Math.min(from + BITS_A_COLUMN, mentions.size()); i++) {
                    bits.add(Sql.choice(mentions.get(i).condition(), bit(i), "0"));
                }
                columns.put(bitsColumn(output, from), Sql.sum(syntax, bits));
            }
        });
        return columns;
    }

    private static String bitsColumn(String output, int mention) {
        return output + "_" + mention / BITS_A_COLUMN;
    }

    private static String bit(int mention) {
        return Long.toString(1L << mention % BITS_A_COLUMN);
    }

    private static String isSet(String step, String output, int mention) {
        return "(" + step + "." + bitsColumn(output, mention) + " & " + bit(mention) + ") <> 0";
    }

    /** The number of unseen categories by its output's name, from the last step. Empty if no input is a category. */
    Map<String, String> count(String step) {
        List<String> ones = new ArrayList<>();
        for (int i = 0;
                i < mentionsByOutput.getOrDefault(Payload.UNSEEN, List.of()).size();
                i++) {
            ones.add(Sql.choice(isSet(step, Payload.UNSEEN, i), "1", "0"));
        }
        return ones.isEmpty() ? Map.of() : Map.of(UNSEEN_COUNT, Sql.sum(syntax, ones));
    }

    /** Each list by its output's name, from the last step: the inputs' names with semicolons between, or empty text. */
    Map<String, String> lists(String step) {
        Map<String, String> lists = new LinkedHashMap<>();
        mentionsByOutput.forEach((output, mentions) -> {
            List<String> none = new ArrayList<>();
            List<String> names = new ArrayList<>();
            for (int i = 0; i < mentions.size(); i++) {
                if (i % BITS_A_COLUMN == 0) {
                    none.add(step + "." + bitsColumn(output, i) + " = 0");
                }
                String name = syntax.string(";" + mentions.get(i).input());
                names.add("CASE " + Sql.when(isSet(step, output, i), name) + " END");
            }
            lists.put(
                    output,
                    names.isEmpty()
                            ? "''"
                            : Sql.choice(String.join(" AND ", none), "''", "SUBSTR(" + syntax.concat(names) + ", 2)"));
        });
        return lists;
    }
}
