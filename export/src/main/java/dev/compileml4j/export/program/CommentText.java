package dev.compileml4j.export.program;

import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Text for the comments of a generated program. */
final class CommentText {
    /** Leaves out line ends, comment marks, Java's backslash-u and C's trigraphs. */
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9 _.,:=+()%$-]");

    private CommentText() {}

    static String harmless(String text) {
        return UNSAFE.matcher(text).replaceAll("_").strip();
    }

    /** For short text of which no character can be spared: the euro sign becomes {@code (U+20AC)}. */
    static String spelled(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found ->
                        String.format(Locale.ROOT, "(U+%04X)", found.group().codePointAt(0)));
    }

    /** Breaks at spaces where it can, and puts the separator between the lines. */
    static String wrapped(String text, int width, String separator) {
        StringJoiner lines = new StringJoiner(separator);
        String rest = text;
        while (rest.length() > width) {
            int space = rest.lastIndexOf(' ', width);
            int end = space > 0 ? space : width;
            lines.add(rest.substring(0, end).stripTrailing());
            rest = rest.substring(end).stripLeading();
        }
        return lines.add(rest).toString();
    }
}
