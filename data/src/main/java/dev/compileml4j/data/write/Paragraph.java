package dev.compileml4j.data.write;

/** Prose that is broken into lines for a terminal. */
public final class Paragraph {
    /** In characters. */
    public static final int WIDTH = 100;

    private Paragraph() {}

    /** The head starts the first line, and the others are indented to match. Control characters become spaces. */
    public static String of(String head, String words) {
        StringBuilder text = new StringBuilder(head);
        int column = head.length();
        for (String word : words.split("[ \\p{Cc}]+", -1)) {
            if (column > head.length()) {
                boolean fits = column + 1 + word.length() <= WIDTH;
                text.append(fits ? " " : "\n" + " ".repeat(head.length()));
                column = fits ? column + 1 : head.length();
            }
            text.append(word);
            column += word.length();
        }
        return text.append('\n').toString();
    }
}
