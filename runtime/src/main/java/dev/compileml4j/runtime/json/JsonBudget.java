package dev.compileml4j.runtime.json;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Counts a document's values and estimates their memory, so that one too large for a 256 MB heap is refused first. */
public final class JsonBudget {
    public static final int MAX_VALUES = 4_500_000;
    private static final int MAX_HELD_MEGABYTES = 150;
    private static final int KEYS_REMEMBERED = 1000;

    // Sizes on a 64-bit JVM with compressed references. They define the limit, so they are the same on every JVM.
    private static final int REFERENCE_BYTES = 4;
    private static final int NUMBER_BYTES = 24;
    private static final int ARRAY_BYTES = 56;
    private static final int OBJECT_BYTES = 128;
    private static final int MEMBER_BYTES = 44;
    private static final int TEXT_BYTES = 64;

    /** The parser shares a key that it has met before, and holds further copies of a new one in order to do so. */
    private static final int COPIES_OF_A_NEW_KEY = 3;

    private final Function<String, JsonException> refusal;
    private final Set<String> keys = new HashSet<>();
    private int values;
    private long heldBytes;

    JsonBudget(Function<String, JsonException> refusal) {
        this.refusal = refusal;
    }

    /** Throws a {@link JsonException} if a document that was built in memory would be too large to read back. */
    public static void check(Json document) {
        new JsonBudget(cause -> new JsonException("it could not be loaded again", cause)).addAll(document);
    }

    private void addAll(Json value) {
        if (value instanceof Json.Array array) {
            array.items().forEach(this::addAll);
        } else if (value instanceof Json.Obj object) {
            object.members().forEach((key, member) -> {
                addKey(key);
                addAll(member);
            });
        }
        add(value);
    }

    /** Adds a value without its items or members. */
    void add(Json value) {
        if (++values > MAX_VALUES) {
            throw refusal.apply(String.format(Locale.ROOT, "the document has more than %,d values", MAX_VALUES));
        }
        hold(REFERENCE_BYTES + ownBytes(value));
    }

    void addKey(String key) {
        if (keys.size() == KEYS_REMEMBERED) {
            keys.clear();
        }
        hold(MEMBER_BYTES + (keys.add(key) ? COPIES_OF_A_NEW_KEY * bytesOf(key) : 0));
    }

    private static long ownBytes(Json value) {
        if (JsonReader.isShared(value)) {
            return 0;
        } else if (value instanceof Json.Text text) {
            return bytesOf(text.value());
        } else if (value instanceof Json.BigInt number) {
            // More than it takes, since the time to read and hash it grows faster than its length.
            return 2L * TEXT_BYTES + 2L * number.value().bitLength();
        } else if (value instanceof Json.Array) {
            return ARRAY_BYTES;
        }
        return value instanceof Json.Obj ? OBJECT_BYTES : NUMBER_BYTES;
    }

    /** Two bytes a character, and half as much again for the room that a heap wastes around a long text. */
    private static long bytesOf(String text) {
        return TEXT_BYTES + 3L * text.length();
    }

    private void hold(long bytes) {
        heldBytes += bytes;
        if (heldBytes > MAX_HELD_MEGABYTES * 1_000_000L) {
            throw refusal.apply("the document takes more than the limit of " + MAX_HELD_MEGABYTES + " MB once parsed");
        }
    }
}
