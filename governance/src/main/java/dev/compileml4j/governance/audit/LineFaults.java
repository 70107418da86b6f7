package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is wrong with one line, each thing said once. */
public final class LineFaults {
    // Where an expected value comes from, as a fault says it.
    public static final String RE_ADDING = "re-adding";
    public static final String REPLAY = "replaying the row";

    private static final int MOST_LISTED = 10;
    private static final int SHOWN_CHARS = 80;

    private final Map<String, String> byField = new LinkedHashMap<>();

    public void add(String field, String problem) {
        byField.putIfAbsent(field, field.isEmpty() ? problem : field + ": " + problem);
    }

    public boolean isEmpty() {
        return byField.isEmpty();
    }

    /** Fields that only the log has, such as a time or an application number, are its own business. */
    public void compare(String field, Json expected, @Nullable Json logged, String authority) {
        if (expected instanceof Json.Obj wanted && logged instanceof Json.Obj found) {
            String prefix = field.isEmpty() ? "" : field + ".";
            wanted.members()
                    .forEach((key, value) ->
                            compare(prefix + key, value, found.members().get(key), authority));
        } else if (expected instanceof Json.Array wanted && logged instanceof Json.Array found) {
            compareItems(field, wanted.items(), found.items(), authority);
        } else if (!expected.equals(logged) && !isSameReal(expected, logged)) {
            String state = logged == null ? "is missing" : "is " + shown(logged);
            add(field, state + ", but " + authority + " gives " + shown(expected));
        }
    }

    /** Names the fields that only the log has, where it may have none of its own. */
    void findSurplus(String field, Json expected, @Nullable Json logged, String authority) {
        if (expected instanceof Json.Obj wanted && logged instanceof Json.Obj found) {
            found.members().forEach((key, value) -> {
                Json own = wanted.members().get(key);
                if (own == null) {
                    add(field + "." + brief(key), "is there, but " + authority + " gives no such field");
                } else {
                    findSurplus(field + "." + key, own, value, authority);
                }
            });
        } else if (expected instanceof Json.Array wanted
                && logged instanceof Json.Array found
                && wanted.items().size() == found.items().size()) {
            for (int i = 0; i < wanted.items().size(); i++) {
                findSurplus(
                        field + "[" + i + "]",
                        wanted.items().get(i),
                        found.items().get(i),
                        authority);
            }
        }
    }

    private void compareItems(String field, List<Json> wanted, List<Json> found, String authority) {
        if (wanted.size() != found.size()) {
            add(field, "has " + found.size() + " entries, but " + authority + " gives " + wanted.size());
            return;
        }
        for (int i = 0; i < wanted.size(); i++) {
            compare(field + "[" + i + "]", wanted.get(i), found.get(i), authority);
        }
    }

    /** Some JSON writers turn a PD of 1.0 into 1. */
    private static boolean isSameReal(Json expected, @Nullable Json logged) {
        return expected instanceof Json.Real real
                && logged instanceof Json.Int whole
                && real.value() == (double) whole.value();
    }

    static String shown(Json value) {
        return brief(JsonWriter.compact(value));
    }

    /** A text from the log, cut short if it is long. */
    public static String brief(String text) {
        return text.codePointCount(0, text.length()) > SHOWN_CHARS
                ? text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARS)) + "..."
                : text;
    }

    public List<String> list() {
        List<String> listed =
                new ArrayList<>(byField.values().stream().limit(MOST_LISTED).toList());
        if (byField.size() > MOST_LISTED) {
            listed.add("and " + (byField.size() - MOST_LISTED) + " more");
        }
        return List.copyOf(listed);
    }
}
