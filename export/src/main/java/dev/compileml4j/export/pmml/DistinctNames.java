package dev.compileml4j.export.pmml;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Gives out names that differ from the user's own, and from each other. */
final class DistinctNames {
    private final Set<String> taken;

    DistinctNames(Collection<String> usersNames) {
        taken = new HashSet<>(usersNames);
    }

    /** The name itself if it is free, and otherwise with {@code cml_} before it. */
    String claim(String wanted) {
        String name = wanted;
        while (!taken.add(name)) {
            name = "cml_" + name;
        }
        return name;
    }
}
