package dev.compileml4j.model.design;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Splits a column's name into its words. */
public final class NameWords {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}#]+|(?<=\\p{Ll})(?=\\p{Lu})|(?=#)");

    private NameWords() {}

    /** In lower case. */
    public static List<String> of(String name) {
        return Arrays.stream(BETWEEN_WORDS.split(name))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
