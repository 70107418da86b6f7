package dev.compileml4j.runtime.contract;

import java.text.Normalizer;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Puts letters beyond ASCII in lower case, with their accents as separate marks.
 *
 * <p>Each character is replaced on its own, by characters that are never replaced. So a target with no knowledge of
 * Unicode gets the same result from plain substitutions in any order. The scripts are fixed, and Unicode keeps the
 * cases and decompositions of their letters stable, so the JDK makes no difference.
 */
final class LetterFolding {
    /** The first and last character of: Latin, Greek, Cyrillic with Armenian, more Latin and Greek, and kana. */
    private static final String RANGES = "\u00c0\u024f\u0386\u03ff\u0400\u0556\u1e00\u1fff\u3041\u30ff";

    static final SortedMap<Character, String> REPLACEMENTS = replacements();

    private LetterFolding() {}

    private static SortedMap<Character, String> replacements() {
        SortedMap<Character, String> replacements = new TreeMap<>();
        replacements.put(LabelRule.NO_BREAK_SPACE, " ");
        for (int range = 0; range < RANGES.length(); range += 2) {
            for (char c = RANGES.charAt(range); c <= RANGES.charAt(range + 1); c++) {
                String folded = fold(c);
                if (Character.isLetter(c) && !folded.equals(String.valueOf(c))) {
                    replacements.put(c, folded);
                }
            }
        }
        return Collections.unmodifiableSortedMap(replacements);
    }

    private static String fold(char letter) {
        char[] parts = Normalizer.normalize(String.valueOf(letter), Normalizer.Form.NFD)
                .toCharArray();
        for (int i = 0; i < parts.length; i++) {
            // Greek has a second small sigma for the end of a word, but only one capital.
            parts[i] = parts[i] == '\u03c2' ? '\u03c3' : Character.toLowerCase(parts[i]);
        }
        return new String(parts);
    }
}
