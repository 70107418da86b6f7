package dev.compileml4j.runtime.json;

import java.math.BigInteger;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/** An immutable JSON value. Integers and reals are distinct, because {@code 1} and {@code 1.0} hash differently. */
public sealed interface Json {
    Json NULL = new Null();

    record Null() implements Json {}

    record Bool(boolean value) implements Json {}

    record Int(long value) implements Json {}

    /** An integer literal beyond 64 bits. */
    record BigInt(BigInteger value) implements Json {}

    record Real(double value) implements Json {}

    record Text(String value) implements Json {}

    record Array(List<Json> items) implements Json {
        public Array {
            items = items instanceof LazyItems ? items : List.copyOf(items);
        }
    }

    /** Items that are made as they are asked for, to save memory. An array does not copy them, so they must never change. */
    class LazyItems extends AbstractList<Json> {
        private final int size;
        private final IntFunction<Json> item;

        public LazyItems(int size, IntFunction<Json> item) {
            this.size = size;
            this.item = item;
        }

        @Override
        public Json get(int index) {
            return item.apply(Objects.checkIndex(index, size));
        }

        @Override
        public int size() {
            return size;
        }
    }

    /** An object, whose members keep their order. */
    record Obj(Map<String, Json> members) implements Json {
        public static final Obj EMPTY = new Obj(Map.of());

        public Obj {
            members =
                    members instanceof FewMembers ? members : Collections.unmodifiableMap(new LinkedHashMap<>(members));
        }

        public Obj with(String key, Json value) {
            Map<String, Json> changed = new LinkedHashMap<>(members);
            changed.put(key, value);
            return new Obj(changed);
        }

        public Obj with(String key, String value) {
            return with(key, of(value));
        }

        public Obj with(String key, long value) {
            return with(key, of(value));
        }

        public Obj with(String key, double value) {
            return with(key, of(value));
        }

        public Obj with(String key, boolean value) {
            return with(key, of(value));
        }

        public Obj without(String key) {
            Map<String, Json> changed = new LinkedHashMap<>(members);
            changed.remove(key);
            return new Obj(changed);
        }
    }

    /** The empty object, to be filled by {@code with}. */
    static Obj object() {
        return Obj.EMPTY;
    }

    static Json of(String value) {
        return new Text(value);
    }

    static Json of(long value) {
        return new Int(value);
    }

    static Json of(double value) {
        return new Real(value);
    }

    static Json of(boolean value) {
        return new Bool(value);
    }

    static Json of(int[] values) {
        return new Array(Arrays.stream(values).mapToObj(Json::of).toList());
    }

    static Json of(double[] values) {
        return new Array(Arrays.stream(values).mapToObj(Json::of).toList());
    }

    static <T> Json array(Collection<T> items, Function<T, Json> toJson) {
        return new Array(items.stream().map(toJson).toList());
    }
}
