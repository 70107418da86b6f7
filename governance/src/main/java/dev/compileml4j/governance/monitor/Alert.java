package dev.compileml4j.governance.monitor;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A change that is both material and beyond chance.
 *
 * @param feature or the column, for a broken feed
 * @param value what passed the limit: a PSI, a share of the Gini, a ratio of odds, or a share of rows
 * @param limit NaN for a broken feed, as is the chance
 * @param chance the p-value, before allowing for the number of tests
 * @param finding a sentence without the place, and without its full stop
 */
public record Alert(
        Cause cause,
        Optional<String> period,
        Optional<String> segment,
        Optional<String> feature,
        double value,
        double limit,
        double chance,
        String finding) {
    /** From the most serious. */
    public enum Cause {
        BROKEN_FEED("a broken feed"),
        GINI_DROP("a fall in Gini"),
        MISCALIBRATION("miscalibration"),
        SCORE_SHIFT("a shift in the score"),
        FEATURE_SHIFT("a shift in a feature");

        private final String words;

        Cause(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    public String message() {
        String place = Stream.concat(period.stream(), segment.map(name -> "segment " + name).stream())
                .collect(Collectors.joining(", "));
        return (place.isEmpty() ? "All rows" : "In " + place) + ": " + finding + ".";
    }
}
