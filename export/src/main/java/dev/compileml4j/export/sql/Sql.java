package dev.compileml4j.export.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out expressions of any size in shapes that every engine can parse. */
final class Sql {
    /** Engines limit an expression's depth and a function's arguments. Groups of this size stay far inside both. */
    private static final int GROUP = 16;

    private static final int SHORT_LINE = 80;
    private static final String QUOTES = "'\"`";
    private static final Pattern UNSAFE_IN_COMMENT = Pattern.compile("[^\\p{L}\\p{N} _.,:%()<>=+-]");

    private Sql() {}

    /** Combines terms a group at a time, and then the groups in the same way. */
    static String grouped(List<String> terms, Function<List<String>, String> combine) {
        if (terms.size() == 1) {
            return terms.get(0);
        }
        List<String> groups = new ArrayList<>();
        for (int from = 0; from < terms.size(); from += GROUP) {
            List<String> group = terms.subList(from, Math.min(from + GROUP, terms.size()));
            groups.add(group.size() == 1 ? group.get(0) : combine.apply(group));
        }
        return grouped(groups, combine);
    }

    /** A call of an associative function, on at least one argument. */
    static String call(String function, List<String> arguments) {
        return grouped(arguments, group -> function + list(group, ", ", ",\n"));
    }

    /** A sum in 64 bits: each group starts with a wide term, and so stays wide. */
    static String sum(SqlSyntax syntax, List<String> terms) {
        if (terms.size() <= 1) {
            return syntax.toLong(terms.isEmpty() ? "0" : terms.get(0));
        }
        return grouped(terms, group -> {
            List<String> widened = new ArrayList<>(group);
            widened.set(0, syntax.toLong(group.get(0)));
            return list(widened, " + ", "\n+ ");
        });
    }

    /** A keyword, then both lists of columns with a line for each. */
    static String select(String keyword, List<String> first, List<String> rest) {
        return keyword + "\n"
                + indent(Stream.concat(first.stream(), rest.stream()).collect(Collectors.joining(",\n")));
    }

    static String select(List<String> first, List<String> rest) {
        return select("SELECT", first, rest);
    }

    static String in(String value, List<String> choices) {
        return value + " IN (" + String.join(", ", choices) + ")";
    }

    static String replace(String text, String part, String replacement) {
        return "REPLACE(" + text + ", " + part + ", " + replacement + ")";
    }

    /** The codes from 1 to 31, each in this format. */
    static String controlCharacters(String format, String separator) {
        return IntStream.range(1, ' ')
                .mapToObj(code -> String.format(Locale.ROOT, format, code))
                .collect(Collectors.joining(separator));
    }

    /** In brackets: on one line if that is short, and otherwise on a line each. */
    static String list(List<String> items, String separator, String lineSeparator) {
        String line = String.join(separator, items);
        return line.length() <= SHORT_LINE && !line.contains("\n")
                ? "(" + line + ")"
                : block(String.join(lineSeparator, items));
    }

    /** With commas between them, indented, and on lines of their own. */
    static String numbers(List<Long> values) {
        List<String> lines = new ArrayList<>();
        for (int from = 0; from < values.size(); from += GROUP) {
            List<Long> line = values.subList(from, Math.min(from + GROUP, values.size()));
            lines.add(String.join(", ", line.stream().map(String::valueOf).toList()));
        }
        return "\n" + indent(String.join(",\n", lines)) + "\n";
    }

    /** Indented, between brackets that have lines of their own. */
    static String block(String sql) {
        return "(\n" + indent(sql) + "\n)";
    }

    /** The value at the first condition that holds, or the one extra value. Each condition must imply those after it. */
    static String ladder(List<String> conditions, List<String> values) {
        int count = conditions.size();
        if (count == 0) {
            return values.get(0);
        }
        if (count > GROUP) {
            int middle = count / 2;
            return choice(
                    conditions.get(middle),
                    ladder(conditions.subList(0, middle), values.subList(0, middle + 1)),
                    ladder(conditions.subList(middle + 1, count), values.subList(middle + 1, count + 1)));
        }
        CaseSql ladder = new CaseSql();
        for (int i = 0; i < count; i++) {
            ladder.when(conditions.get(i), values.get(i));
        }
        return ladder.otherwise(values.get(count));
    }

    /** A {@link #ladder} that gives the position of the first condition that holds, or else their number. */
    static String position(List<String> conditions) {
        IntStream positions = IntStream.rangeClosed(0, conditions.size());
        return ladder(conditions, positions.mapToObj(Integer::toString).toList());
    }

    static String choice(String condition, String then, String otherwise) {
        return new CaseSql().when(condition, then).otherwise(otherwise);
    }

    /** A string in which backslashes escape. A brace is in octal, so that neither Jinja nor Spark sees a variable. */
    static String escapedString(String text, String escapedQuote) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", escapedQuote)
                        .replace("{", "\\173")
                        .replace("\r", "\\r") + "'";
    }

    /** Indents every line, except where the line break is part of a quoted name or string. */
    static String indent(String sql) {
        StringBuilder indented = new StringBuilder("  ");
        char openQuote = 0;
        for (int i = 0; i < sql.length(); i++) {
            char c = sql.charAt(i);
            indented.append(c);
            if (openQuote != 0) {
                openQuote = c == openQuote ? 0 : openQuote;
            } else if (QUOTES.indexOf(c) >= 0) {
                openQuote = c;
            } else if (c == '\n') {
                indented.append("  ");
            }
        }
        return indented.toString();
    }

    /** A comment line, without any character that an engine or its client might act on. */
    static String comment(String text) {
        return "-- " + UNSAFE_IN_COMMENT.matcher(text).replaceAll("_") + "\n";
    }
}
