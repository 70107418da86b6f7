package dev.compileml4j.data.block;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Suggests what a misspelt name was meant to be. */
public final class NearestName {
    private static final int COMPARED_CHARS = 64;
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\h_.-]");

    private NearestName() {}

    /** The first candidate at the least edit distance, if it is close enough to be a slip. */
    public static Optional<String> among(Collection<String> candidates, String wanted) {
        String target = essence(wanted);
        int least = Math.max(1, target.length() / 3) + 1;
        String nearest = null;
        for (String candidate : candidates) {
            String other = essence(candidate);
            int distance = Math.abs(other.length() - target.length()) < least ? distance(target, other) : least;
            if (distance < least && distance < target.length()) {
                least = distance;
                nearest = candidate;
            }
        }
        return Optional.ofNullable(nearest);
    }

    private static String essence(String name) {
        String start = name.substring(0, Math.min(name.length(), COMPARED_CHARS));
        return SEPARATORS.matcher(start.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** Insertions, deletions, replacements and swaps of neighbours. */
    private static int distance(String a, String b) {
        int[] beforeLast = new int[0];
        int[] last = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int[] row = new int[b.length() + 1];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = last[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(last[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
                }
            }
            beforeLast = last;
            last = row;
        }
        return last[b.length()];
    }
}
