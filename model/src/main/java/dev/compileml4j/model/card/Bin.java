package dev.compileml4j.model.card;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * The cells of a user's column that share a line of a table, or a row or column of a grid. A cell belongs to the first
 * of these that there is: the bin for a missing cell, if it is missing; the bin that lists its value; the bin for any
 * other label; the bin whose range holds it. A record that finds no bin is one that the artifact refuses.
 *
 * @param range empty for a category, and for a gap or a special code alone
 * @param labels categories written as text, or a boolean's words, as the artifact stores them
 * @param numbers categories written as numbers, or special values such as -9
 * @param missing whether a missing cell belongs here
 * @param otherwise whether a label that no bin lists belongs here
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

    /** What a line of a table holds. */
    public enum Kind {
        RANGE,
        LABELS,
        OTHER,
        SPECIAL,
        MISSING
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
        /** Whether its words hold only for a number that is first rounded to float32. */
        public boolean isWrittenAsFloats() {
            return DoubleStream.of(above, upTo)
                    .filter(Double::isFinite)
                    .anyMatch(cut -> WrittenCut.of(cut).afterRounding());
        }

        private String describe() {
            if (Double.isInfinite(above)) {
                return Double.isInfinite(upTo) ? "any number" : upperEnd();
            }
            WrittenCut from = WrittenCut.of(above);
            String lowerEnd = (from.strict() ? "≥ " : "> ") + amount(from.number());
            if (Double.isInfinite(upTo)) {
                return lowerEnd;
            }
            return from.strict() && WrittenCut.of(upTo).equals(new WrittenCut(from.number(), false, true))
                    ? "rounds to " + amount(from.number())
                    : lowerEnd + " and " + upperEnd();
        }

        private String upperEnd() {
            WrittenCut to = WrittenCut.of(upTo);
            return (to.strict() ? "< " : "≤ ") + amount(to.number());
        }

        private String amount(double bound) {
            if (unit.matches(".*\\p{Sc}")) {
                return (bound < 0 ? "-" : "") + unit + ShortestDouble.brief(Math.abs(bound));
            }
            return ShortestDouble.brief(bound) + (unit.isEmpty() || unit.equals("%") ? "" : " ") + unit;
        }
    }

    /** A line of a table is of one kind. A grid's row may hold several, and is then of the first. */
    public Kind kind() {
        if (range.isPresent()) {
            return Kind.RANGE;
        }
        if (!labels.isEmpty() || !numbers.isEmpty()) {
            return type == MatchRule.NUMBER ? Kind.SPECIAL : Kind.LABELS;
        }
        return missing ? Kind.MISSING : Kind.OTHER;
    }

    /** The cells of all these bins. Their ranges must follow each other. */
    static Bin joined(List<Bin> bins) {
        return new Bin(
                bins.get(0).type,
                bins.stream()
                        .flatMap(bin -> bin.range.stream())
                        .reduce((low, high) -> new Range(low.above, high.upTo, low.unit)),
                bins.stream().flatMap(bin -> bin.labels.stream()).toList(),
                bins.stream().flatMap(bin -> bin.numbers.stream()).toList(),
                bins.stream().anyMatch(Bin::missing),
                bins.stream().anyMatch(Bin::otherwise));
    }

    /** In words, such as {@code > 2.5% and ≤ 7%, exactly -9, missing}. Labels are quoted. */
    public String describe() {
        List<String> parts = new ArrayList<>();
        range.ifPresent(bounds -> parts.add(bounds.describe()));
        labels.forEach(label -> parts.add(shown(label)));
        numbers.forEach(
                number -> parts.add((type == MatchRule.NUMBER ? "exactly " : "") + ShortestDouble.brief(number)));
        if (missing) {
            parts.add("missing");
        }
        if (otherwise) {
            parts.add(missing ? "unseen (counts as missing)" : "other (rare or unseen)");
        }
        return String.join(", ", parts);
    }

    private String shown(String label) {
        return type == MatchRule.BOOLEAN
                ? LabelRule.truth(label).orElseThrow().toString()
                : JsonWriter.compact(Json.of(label));
    }
}
