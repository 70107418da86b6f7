package dev.compileml4j.export.scorecard;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The cells that share one entry of a table. {@link Axis} says which condition comes first.
 *
 * @param range empty for a category or a flag
 * @param labels categories written as text, or a boolean's words, as the artifact stores them
 * @param numbers categories written as numbers, or special values such as -9
 * @param missing whether a missing cell belongs here
 * @param otherwise whether a value that no bin lists belongs here
 */
public record Bin(
        MatchRule type,
        Optional<Range> range,
        List<String> labels,
        List<Double> numbers,
        boolean missing,
        boolean otherwise) {
    public Bin {
        labels = List.copyOf(labels);
        numbers = List.copyOf(numbers);
    }

    /** How a column's cell is compared with the values that a bin lists. */
    public enum MatchRule {
        NUMBER,
        BOOLEAN,
        TEXT_CATEGORY,
        /** Only padding and the case of A-Z are ignored, because the usual rule would merge two stored labels. */
        PLAIN_TEXT_CATEGORY,
        NUMERIC_CATEGORY;

        static MatchRule of(Input input) {
            if (input instanceof Input.TextCategory category) {
                return switch (category.rule()) {
                    case STANDARD -> TEXT_CATEGORY;
                    case PLAIN -> PLAIN_TEXT_CATEGORY;
                    case BOOLEAN -> BOOLEAN;
                };
            }
            return input instanceof Input.Numeric ? NUMBER : NUMERIC_CATEGORY;
        }
    }

    /**
     * The numbers over {@code above}, up to and including {@code upTo}. An open end is infinite.
     *
     * @param unit empty for none
     */
    public record Range(double above, double upTo, String unit) {
        private String describe() {
            if (Double.isInfinite(above)) {
                return Double.isInfinite(upTo) ? "any number" : "≤ " + amount(upTo);
            }
            return "> " + amount(above) + (Double.isInfinite(upTo) ? "" : " and ≤ " + amount(upTo));
        }

        private String amount(double bound) {
            if (unit.matches(".*\\p{Sc}")) {
                return (bound < 0 ? "-" : "") + unit + ShortestDouble.brief(Math.abs(bound));
            }
            return ShortestDouble.brief(bound) + (unit.isEmpty() || unit.equals("%") ? "" : " ") + unit;
        }
    }

    /** In words and at full precision, such as {@code > 2.5% and ≤ 7%, exactly -9, missing}. Labels are quoted. */
    public String describe() {
        List<String> parts = new ArrayList<>();
        range.ifPresent(bounds -> parts.add(bounds.describe()));
        labels.forEach(label -> parts.add(shown(label)));
        numbers.forEach(number -> parts.add((range.isPresent() ? "exactly " : "") + ShortestDouble.brief(number)));
        if (missing) {
            parts.add("missing");
        }
        if (otherwise) {
            parts.add(unlisted());
        }
        return String.join(", ", parts);
    }

    private String shown(String label) {
        return type == MatchRule.BOOLEAN
                ? LabelRule.truth(label).orElseThrow().toString()
                : JsonWriter.compact(Json.of(label));
    }

    private String unlisted() {
        if (type == MatchRule.NUMBER) {
            return "any other value";
        }
        return missing ? "unseen (counts as missing)" : "other (rare or unseen)";
    }
}
