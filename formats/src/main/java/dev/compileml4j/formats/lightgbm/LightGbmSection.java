package dev.compileml4j.formats.lightgbm;

import dev.compileml4j.formats.read.NumberList;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** The {@code key=value} lines of a LightGBM file's header, or of one of its trees. */
final class LightGbmSection {
    private final String name;
    private final Map<String, String> values = new HashMap<>();
    private long heldBytes;

    LightGbmSection(String name) {
        this.name = name;
    }

    void add(String line) {
        heldBytes += 2L * line.length() + 100;
        ModelLimit.HELD_BYTES.check(heldBytes);
        int equals = line.indexOf('=');
        String key = equals < 0 ? line : line.substring(0, equals);
        if (values.put(key, equals < 0 ? "" : line.substring(equals + 1)) != null) {
            throw ModelRefusal.corrupt(name + " has " + ModelRefusal.quote(key) + " twice");
        }
    }

    boolean has(String key) {
        return values.containsKey(key);
    }

    String text(String key) {
        String value = values.get(key);
        if (value == null) {
            throw ModelRefusal.corrupt(name + " has no " + key);
        }
        return value;
    }

    /** A word for each feature. */
    List<String> words(String key) {
        List<String> words = new ArrayList<>();
        for (StringTokenizer tokens = new StringTokenizer(text(key), " "); tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
            ModelLimit.FEATURES.check(words.size());
        }
        return words;
    }

    NumberList numbers(String key) {
        return numbers(key + " of " + name, text(key));
    }

    int integer(String key) {
        return numbers(key).ofSize(1).integer(0);
    }

    static NumberList numbers(String where, String text) {
        NumberList numbers = new NumberList(where);
        for (StringTokenizer tokens = new StringTokenizer(text, " ,"); tokens.hasMoreTokens(); ) {
            String word = tokens.nextToken();
            try {
                numbers.add(Double.parseDouble(word.replace("inf", "Infinity")));
            } catch (NumberFormatException e) {
                throw ModelRefusal.corrupt(where + " holds " + ModelRefusal.quote(word) + ", which is not a number");
            }
        }
        return numbers;
    }
}
