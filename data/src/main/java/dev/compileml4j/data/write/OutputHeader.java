package dev.compileml4j.data.write;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Names the columns of a result that also copies some of a user's. */
public final class OutputHeader {
    private OutputHeader() {}

    /** Our own column names and then the copied ones, with {@code input_} before any that would be a duplicate. */
    public static List<String> of(List<String> own, List<String> copied) {
        Set<String> taken = new HashSet<>(own);
        List<String> names = new ArrayList<>(own);
        for (String wanted : copied) {
            String name = wanted;
            while (!name.isEmpty() && !taken.add(name)) {
                name = "input_" + name;
            }
            names.add(name);
        }
        return names;
    }
}
