package dev.compileml4j.runtime.contract;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What each {@linkplain LabelRule key} of a text category leads to. The runtime looks keys up here, and every export
 * carries the same table. A key that it lacks is {@link Unmatched}.
 */
public final class LabelTable {
    /** In place of a code: the key means a missing value. */
    public static final int MISSING = -1;

    /** In place of a code: the key is a number that stands where a label belongs, so the record is refused. */
    public static final int REFUSED = -2;

    private static final Pattern NUMERAL = Pattern.compile("-?[0-9]{1,40}(\\.[0-9]{1,40})?");

    private final Input.TextCategory category;
    private final Map<String, Integer> codes = new LinkedHashMap<>();

    /** The shortest spellings of labels that are numbers written otherwise: 1 for 01, and 1.1 for 1.10. */
    private final Set<String> shortened = new HashSet<>();

    public LabelTable(Input.TextCategory category) {
        this.category = category;
        for (int position = 0; position < category.size(); position++) {
            for (String key : category.rule().keysOf(category.labels().get(position))) {
                codes.put(key, category.code(position));
            }
        }
        List<String> numerals =
                codes.keySet().stream().filter(NUMERAL.asMatchPredicate()).toList();
        LabelRule.MISSING_KEYS.forEach(key -> codes.putIfAbsent(key, MISSING));
        // Where rare labels were pooled, any number may be one of them.
        boolean closed = !category.pooled() && !category.isBoolean();
        for (String numeral : numerals) {
            String shortest = new BigDecimal(numeral).stripTrailingZeros().toPlainString();
            if (!shortest.equals(numeral)) {
                shortened.add(shortest);
                if (closed && category.training().isPresent()) {
                    codes.putIfAbsent(shortest, REFUSED);
                }
            }
        }
        // Among words, a small number is one of our own codes or a database's true or false, and never a new label.
        for (int code = 0; closed && numerals.isEmpty() && code < Math.max(2, category.codes()); code++) {
            codes.put(Integer.toString(code), REFUSED);
        }
    }

    /** By key, a code, {@link #MISSING} or {@link #REFUSED}. The known labels come first, in the order of their codes. */
    public Map<String, Integer> codes() {
        return Collections.unmodifiableMap(codes);
    }

    /**
     * The characters that a target must replace in order to make a key, in any order. Those that could lead to no key
     * of this table are left out, since a label that holds one is unmatched whether or not it is replaced.
     */
    public SortedMap<Character, String> replacements() {
        SortedMap<Character, String> needed = new TreeMap<>();
        if (category.rule() == LabelRule.STANDARD) {
            String keys = String.join("\0", codes.keySet());
            LetterFolding.REPLACEMENTS.forEach((letter, folded) -> {
                if (keys.contains(folded)) {
                    needed.put(letter, folded);
                }
            });
        }
        return needed;
    }

    /** The keys that are refused in a cell of a numeric type, since each could be a label with more zeros. */
    public List<String> shortenedNumerals() {
        return shortened.stream().sorted().toList();
    }

    /** Null for a label that is unmatched. */
    @Nullable
    Integer codeOf(String label) {
        return codes.get(category.rule().key(label));
    }

    /** Whether a number with this shortest spelling could be a label that is written with more zeros. */
    boolean hasLongerSpelling(String numeral) {
        return shortened.contains(numeral);
    }
}
