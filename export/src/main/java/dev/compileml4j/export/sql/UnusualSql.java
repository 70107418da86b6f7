package dev.compileml4j.export.sql;

import static java.util.Objects.requireNonNull;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionColumns.Column;
import dev.compileml4j.scoring.output.DecisionField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Which inputs were missing, unseen or out of range. The steps carry a bit for each, and only the result has names. */
final class UnusualSql {
    private static final int BITS_A_COLUMN = 60;

    /** An input that one of the outputs can name, when the condition holds. */
    private record Mention(String input, String condition) {}

    private final SqlSyntax syntax;
    private final Map<DecisionField, List<Mention>> mentionsByOutput = new LinkedHashMap<>();

    UnusualSql(SqlSyntax syntax, List<SourceColumn> columns, DecisionColumns outputs) {
        this.syntax = syntax;
        for (Column output : outputs.list()) {
            switch (output.field()) {
                case MISSING -> addMentions(output, columns, column -> Optional.of(column.value() + " IS NULL"));
                case UNSEEN -> addMentions(output, columns, UnusualSql::isUnseen);
                case OUT_OF_RANGE -> addMentions(output, columns, this::isOutOfRange);
                default -> {}
            }
        }
    }

    private void addMentions(Column output, List<SourceColumn> columns, Function<SourceColumn, Optional<String>> test) {
        List<Mention> mentions = new ArrayList<>();
        for (SourceColumn column : columns) {
            String input = column.input().column();
            test.apply(column).ifPresent(condition -> mentions.add(new Mention(input, condition)));
        }
        mentionsByOutput.put(output.field(), mentions);
    }

    private static Optional<String> isUnseen(SourceColumn column) {
        boolean isCategory = column.input() instanceof Input.Category;
        return isCategory ? Optional.of(column.isUnmatched()) : Optional.empty();
    }

    private Optional<String> isOutOfRange(SourceColumn column) {
        String value = column.value();
        if (!(column.input() instanceof Input.Numeric number) || number.range().isEmpty()) {
            return Optional.empty();
        }
        NumberRange range = number.range().get();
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

    private static String bitsColumn(DecisionField output, int mention) {
        return output.columnName() + "_" + mention / BITS_A_COLUMN;
    }

    private static String bit(int mention) {
        return Long.toString(1L << mention % BITS_A_COLUMN);
    }

    private static String isSet(String step, DecisionField output, int mention) {
        return "(" + step + "." + bitsColumn(output, mention) + " & " + bit(mention) + ") <> 0";
    }

    /** The number of unseen categories, from the last step. */
    String unseenCount(String step) {
        int count = requireNonNull(mentionsByOutput.get(DecisionField.UNSEEN)).size();
        IntFunction<String> one = mention -> Sql.choice(isSet(step, DecisionField.UNSEEN, mention), "1", "0");
        return Sql.sum(syntax, IntStream.range(0, count).mapToObj(one).toList());
    }

    /** One list, from the last step: the inputs' names with semicolons between, or empty text. */
    String list(String step, DecisionField output) {
        List<Mention> mentions = requireNonNull(mentionsByOutput.get(output));
        List<String> none = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < mentions.size(); i++) {
            if (i % BITS_A_COLUMN == 0) {
                none.add(step + "." + bitsColumn(output, i) + " = 0");
            }
            String name = syntax.string(
                    DecisionColumns.NAME_SEPARATOR + mentions.get(i).input());
            names.add("CASE WHEN " + isSet(step, output, i) + " THEN " + name + " END");
        }
        return names.isEmpty()
                ? "''"
                : Sql.choice(String.join(" AND ", none), "''", "SUBSTR(" + syntax.concat(names) + ", 2)");
    }
}
