package dev.compileml4j.data.jsonl;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.TableCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a table's columns from its lines. No one line need have them all, since some writers leave out a null. */
final class JsonKeys {
    private static final int MAX_KEYS = 16_384;
    private static final int MAX_KEY_CHARS = 2_000_000;

    private final String table;
    private final List<String> keys = new ArrayList<>();

    /** Each key in the order of its first sight, with the key that stood before it there. */
    private final Map<String, Optional<String>> predecessors = new LinkedHashMap<>();

    private List<String> fullest = List.of();
    private int keyChars;
    private @Nullable Problem firstFault;

    JsonKeys(String table) {
        this.table = table;
    }

    void add(JsonLine line) {
        Optional<Problem> fault = line.read(keys, null);
        if (fault.isPresent()) {
            firstFault = firstFault == null ? fault.get().atLine(line.number()) : firstFault;
        } else if (!keys.equals(fullest)) {
            for (int at = 0; at < keys.size(); at++) {
                if (!predecessors.containsKey(keys.get(at))) {
                    predecessors.put(keys.get(at), at == 0 ? Optional.empty() : Optional.of(keys.get(at - 1)));
                    keyChars += keys.get(at).length();
                }
            }
            requireWithinLimits(line);
            fullest = keys.size() > fullest.size() ? List.copyOf(new LinkedHashSet<>(keys)) : fullest;
        }
    }

    private void requireWithinLimits(JsonLine line) {
        if (predecessors.size() > MAX_KEYS || keyChars > MAX_KEY_CHARS) {
            String many = "the lines up to here have more different keys than the limit of " + MAX_KEYS + ", or of "
                    + MAX_KEY_CHARS + " characters in all";
            throw new TableException(
                    Problem.of(TableCode.ROW_TOO_LARGE, many).inFile(table).atLine(line.number()));
        }
    }

    /** In the order of the fullest line, which is the writer's own, with any other key behind its neighbour. */
    List<String> columns() {
        if (predecessors.isEmpty()) {
            Problem empty = Problem.of(TableCode.EMPTY_TABLE, "is empty. JSON Lines needs an object with keys");
            throw new TableException((firstFault != null ? firstFault : empty).inFile(table));
        }
        List<String> columns = new ArrayList<>(fullest);
        Set<String> placed = Set.copyOf(fullest);
        predecessors.forEach((key, before) -> {
            if (!placed.contains(key)) {
                columns.add(before.map(name -> columns.indexOf(name) + 1).orElse(0), key);
            }
        });
        return columns;
    }
}
