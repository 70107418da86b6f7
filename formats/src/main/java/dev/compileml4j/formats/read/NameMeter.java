package dev.compileml4j.formats.read;

import dev.compileml4j.formats.source.ModelLimit;
import java.util.HashSet;
import java.util.Set;

/** Bounds the different keys or tag names in a file. A parser keeps each one, even from a part that is skipped. */
public final class NameMeter {
    private static final int BYTES_PER_NAME = 100;

    private final Set<String> names = new HashSet<>();
    private long bytes;

    public void count(String name) {
        if (names.add(name)) {
            bytes += BYTES_PER_NAME + name.length();
            ModelLimit.NAME_BYTES.check(bytes);
        }
    }
}
