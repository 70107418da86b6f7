package dev.compileml4j.export.sql;

import java.util.List;
import java.util.regex.Pattern;

/** dbt and Airflow pass a query through Jinja first, and Jinja acts on its markers even inside quotes. */
final class Jinja {
    private static final Pattern INSIDE_MARKER = Pattern.compile("(?<=\\{)(?=[{%#])");
    private static final String ARGUMENT = "\\s*(\\w+\\s*=\\s*)?('[\\w .-]+'|\"[\\w .-]+\"|\\d+)\\s*";
    private static final Pattern DBT_TABLE = Pattern.compile(
            "\\{\\{\\s*(ref|source)\\(" + ARGUMENT + "(," + ARGUMENT + "){0,2}\\)\\s*}}",
            Pattern.UNICODE_CHARACTER_CLASS);

    private Jinja() {}

    /** Whether this is one call of dbt's {@code ref} or {@code source}, on constants. */
    static boolean isDbtTable(String table) {
        return DBT_TABLE.matcher(table).matches();
    }

    /** Whether Jinja would change this text. It makes every line break a line feed. */
    static boolean changes(String text) {
        return INSIDE_MARKER.matcher(text).find() || text.contains("\r");
    }

    /** Parts that make up the text, none with a whole marker. */
    static List<String> splitInsideMarkers(String text) {
        return List.of(INSIDE_MARKER.split(text, -1));
    }

    /** The template that Jinja renders as this text. */
    static String escape(String text) {
        return changes(text) ? text.replace("{", "{{ '{' }}").replace("\r", "{{ '\\r' }}") : text;
    }
}
