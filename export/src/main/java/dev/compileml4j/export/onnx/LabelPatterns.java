package dev.compileml4j.export.onnx;

import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The {@link LabelRule} as regular expressions, since ONNX cannot trim text or fold its letters. Each expression matches
 * exactly the texts that have one of its keys.
 */
final class LabelPatterns {
    private static final String PADDING = "[\\x01-\\x20\\x{a0}]*";

    /** RE2, which the standard names, refuses an expression that needs too much memory. */
    private static final int PATTERN_CHARS = 20_000;

    private static final int MOST_KEY_CHARS = 2000;

    private final Input.TextCategory category;

    /** For each piece of a key, the characters that become it. */
    private final Map<String, StringBuilder> sources = new HashMap<>();

    private final int longestPiece;

    LabelPatterns(Input.TextCategory category, LabelTable table) {
        this.category = category;
        for (char letter = 'a'; letter <= 'z'; letter++) {
            add(String.valueOf(letter), Character.toUpperCase(letter));
        }
        table.replacements().forEach((letter, folded) -> add(folded, letter));
        this.longestPiece = sources.keySet().stream().mapToInt(String::length).reduce(1, Math::max);
    }

    private void add(String piece, char source) {
        sources.computeIfAbsent(piece, unused -> new StringBuilder()).append(literal(source));
    }

    /** A text has one of the keys if it matches one of these. */
    List<String> matching(List<String> keys) {
        List<String> patterns = new ArrayList<>();
        for (int next = 0; next < keys.size(); ) {
            StringJoiner alternatives = new StringJoiner("|", PADDING + "(?:", ")" + PADDING);
            while (next < keys.size() && alternatives.length() < PATTERN_CHARS) {
                alternatives.add(spellings(keys.get(next++)));
            }
            patterns.add(alternatives.toString());
        }
        return patterns;
    }

    private String spellings(String key) {
        if (key.length() > MOST_KEY_CHARS) {
            throw ExportCode.ONNX_TOO_LARGE.refusal(
                    "a label of \"" + category.column() + "\" has more than the " + MOST_KEY_CHARS
                            + " characters that ONNX can be relied on to match. Shorten it, and compile again");
        }
        StringBuilder pattern = new StringBuilder();
        // A letter and its marks may have been one character, so they are spelt together.
        for (int start = 0; start < key.length(); ) {
            int end = start + Character.charCount(key.codePointAt(start));
            for (int at = start; at < end; at++) {
                for (int to = end + 1; to <= Math.min(key.length(), at + longestPiece); to++) {
                    end = sources.containsKey(key.substring(at, to)) ? to : end;
                }
            }
            pattern.append(cluster(key.substring(start, end)));
            start = end;
        }
        boolean whole = category.rule().dropsZeroFraction() && key.matches("-?[0-9]+");
        return whole ? pattern + "(?:\\.0+)?" : pattern.toString();
    }

    /** Every way to write a few characters: its first piece in any way, and then the rest. */
    private String cluster(String text) {
        if (text.isEmpty()) {
            return "";
        }
        int first = text.codePointAt(0);
        List<String> ways = new ArrayList<>();
        for (int end = Character.charCount(first); end <= text.length(); end++) {
            String characters = (end == Character.charCount(first) ? literal(first) : "")
                    + sources.getOrDefault(text.substring(0, end), new StringBuilder());
            if (!characters.isEmpty()) {
                ways.add("[" + characters + "]" + cluster(text.substring(end)));
            }
        }
        if (Character.isSupplementaryCodePoint(first)) {
            // ONNX Runtime's Java binding hands over such a character as its two surrogates, each encoded alone.
            ways.add(literal(text.charAt(0)) + literal(text.charAt(1)) + cluster(text.substring(2)));
        }
        return ways.size() == 1 ? ways.get(0) : "(?:" + String.join("|", ways) + ")";
    }

    private static String literal(int codePoint) {
        return codePoint < 0x80 && Character.isLetterOrDigit(codePoint)
                ? Character.toString(codePoint)
                : "\\x{" + Integer.toHexString(codePoint) + "}";
    }
}
