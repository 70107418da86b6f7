package dev.compileml4j.governance.documentation;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a model's owner says of it.
 *
 * @param recorded the metadata of the recipe, which the artifact's hash covers
 * @param given for one report, in place of what is recorded
 */
public record Statements(Json.Obj recorded, Map<Topic, String> given) {
    public Statements {
        given = Map.copyOf(given);
    }

    /** Blank text states nothing. */
    public Optional<String> on(Topic topic) {
        return Optional.ofNullable(given.get(topic))
                .or(() ->
                        Optional.ofNullable(recorded.members().get(topic.key())).map(Statements::text))
                .map(String::strip)
                .filter(text -> !text.isEmpty());
    }

    /** The recipe's other keys, in alphabetical order. */
    public List<Fact> others() {
        Set<String> known = Stream.of(Topic.values()).map(Topic::key).collect(Collectors.toSet());
        return new TreeMap<>(recorded.members())
                .entrySet().stream()
                        .filter(member -> !known.contains(member.getKey()))
                        .map(member -> new Fact(member.getKey(), text(member.getValue())))
                        .toList();
    }

    /** A list or a nested value, in one line. */
    static String text(Json value) {
        if (value instanceof Json.Text text) {
            return text.value();
        } else if (value instanceof Json.Array list) {
            return list.items().stream().map(Statements::nested).collect(Collectors.joining("; "));
        } else if (value instanceof Json.Obj object) {
            return new TreeMap<>(object.members())
                    .entrySet().stream()
                            .map(member -> member.getKey() + ": " + nested(member.getValue()))
                            .collect(Collectors.joining("; "));
        }
        if (value instanceof Json.Real real && Double.isFinite(real.value())) {
            return ShortestDouble.brief(real.value());
        }
        return value instanceof Json.Null ? "" : JsonWriter.compact(value);
    }

    private static String nested(Json value) {
        return value instanceof Json.Array || value instanceof Json.Obj ? "(" + text(value) + ")" : text(value);
    }
}
