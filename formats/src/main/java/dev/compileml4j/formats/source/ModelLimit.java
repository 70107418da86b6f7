package dev.compileml4j.formats.source;

import dev.compileml4j.formats.ModelFileException;
import java.util.Locale;

/** What a model file may hold. Each is checked while reading, before memory is spent on what lies past it. */
public enum ModelLimit {
    FILE_BYTES(1_000_000_000, "bytes"),
    TREES(100_000, "trees"),
    NODES(4_000_000, "nodes"),
    DEPTH(500, "levels in one tree"),
    FEATURES(10_000, "features"),
    CATEGORIES(100_000, "categories in one feature"),
    SET_BOUNDS(8_000_000, "interval ends in all its category sets"),
    NESTING(600, "levels of nesting"),
    TOKEN_BYTES(16_000_000, "bytes in one line or value"),
    KEY_BYTES(50_000, "bytes in one key"),
    NAME_BYTES(10_000_000, "bytes of different keys or tag names, once parsed"),
    /** An estimate, of what is held before it becomes compact trees. */
    HELD_BYTES(100_000_000, "bytes of parsed content in one tree, or outside the trees");

    private final int max;
    private final String unit;

    ModelLimit(int max, String unit) {
        this.max = max;
        this.unit = unit;
    }

    public int max() {
        return max;
    }

    public void check(long count) {
        if (count > max) {
            throw passed();
        }
    }

    public ModelFileException passed() {
        String excess = String.format(Locale.ROOT, "the model has more than %,d %s, which is the limit. ", max, unit);
        String remedy = "Add its predicted probability to the table as a column,";
        return ModelRefusal.offeringTeacher(ModelCode.MODEL_TOO_LARGE, excess + remedy, 0);
    }
}
