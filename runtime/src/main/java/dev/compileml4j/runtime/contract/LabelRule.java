package dev.compileml4j.runtime.contract;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * When two spellings are one label: when their keys are equal. A key is made in these steps, which every target follows.
 *
 * <ol>
 *   <li>Padding goes from both ends: U+0001 to U+0020, and the no-break space.
 *   <li>A-Z become a-z.
 *   <li>Under {@link #STANDARD}, other letters are {@linkplain LabelTable#replacements replaced}.
 *   <li>Except under {@link #PLAIN}, a whole number loses a fraction of zeros: {@code ^(-?[0-9]+)\.0+$} becomes its
 *       group.
 * </ol>
 */
public enum LabelRule {
    STANDARD,
    /** For stored labels that the standard rule would merge, which only encoding 1 can have. */
    PLAIN,
    /** Every word for true is one label, and every word for false the other. */
    BOOLEAN;

    /** As keys. Each pairs with the word at its position in {@link #FALSE_KEYS}. */
    public static final List<String> TRUE_KEYS = List.of("true", "t", "yes", "y", "1");

    public static final List<String> FALSE_KEYS = List.of("false", "f", "no", "n", "0");

    /** The keys that mean a missing value unless they are a known label. A table's reader has the same. */
    public static final List<String> MISSING_KEYS = List.of("", "na", "n/a", "nan", "null", "#n/a", ".", "\\n");

    static final char NO_BREAK_SPACE = '\u00a0';

    private static final Pattern ZERO_FRACTION = Pattern.compile("-?[0-9]+\\.0+");

    public String key(String label) {
        String text = withoutPadding(label);
        StringBuilder key = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            String replacement = c >= NO_BREAK_SPACE && this == STANDARD ? LetterFolding.REPLACEMENTS.get(c) : null;
            if (replacement != null) {
                key.append(replacement);
            } else {
                key.append(c >= 'A' && c <= 'Z' ? (char) (c - 'A' + 'a') : c);
            }
        }
        boolean whole = dropsZeroFraction()
                && text.endsWith("0")
                && ZERO_FRACTION.matcher(text).matches();
        return whole ? text.substring(0, text.indexOf('.')) : key.toString();
    }

    public boolean dropsZeroFraction() {
        return this != PLAIN;
    }

    private static String withoutPadding(String label) {
        int start = 0;
        int end = label.length();
        while (start < end && isPadding(label.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(label.charAt(end - 1))) {
            end--;
        }
        return label.substring(start, end);
    }

    private static boolean isPadding(char c) {
        return (c <= ' ' && c != 0) || c == NO_BREAK_SPACE;
    }

    /** What a word such as {@code Y} or {@code false} says; empty for any other label. */
    public static Optional<Boolean> truth(String label) {
        String key = BOOLEAN.key(label);
        if (TRUE_KEYS.contains(key)) {
            return Optional.of(true);
        }
        return FALSE_KEYS.contains(key) ? Optional.of(false) : Optional.empty();
    }

    /** Whether a column of just these labels says true or false. Two words that are no pair, as F and Y, do not. */
    public static boolean saysTrueOrFalse(Collection<String> labels) {
        Set<String> keys = labels.stream().map(BOOLEAN::key).collect(Collectors.toSet());
        if (keys.isEmpty() || keys.stream().anyMatch(key -> truth(key).isEmpty())) {
            return false;
        }
        return keys.size() == 1
                || TRUE_KEYS.stream()
                        .anyMatch(key -> keys.contains(key) && keys.contains(FALSE_KEYS.get(TRUE_KEYS.indexOf(key))));
    }

    /** The most lenient rule under which these labels stay different. */
    static LabelRule keepingApart(List<String> labels) {
        if (labels.size() <= 2 && saysTrueOrFalse(labels) && BOOLEAN.keepsApart(labels)) {
            return BOOLEAN;
        }
        return STANDARD.keepsApart(labels) ? STANDARD : PLAIN;
    }

    private boolean keepsApart(List<String> labels) {
        return labels.stream().map(this::key).distinct().count() == labels.size();
    }

    /** Every key that matches a known label. */
    List<String> keysOf(String label) {
        if (this == BOOLEAN) {
            return truth(label).orElseThrow() ? TRUE_KEYS : FALSE_KEYS;
        }
        return List.of(key(label));
    }
}
