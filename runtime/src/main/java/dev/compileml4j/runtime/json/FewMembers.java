package dev.compileml4j.runtime.json;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The members of a small object whose names are fixed, such as a reason. Making one hashes and copies nothing. */
public final class FewMembers extends AbstractMap<String, Json> {
    private final List<String> names;
    private final List<Json> values;

    private FewMembers(List<String> names, List<Json> values) {
        this.names = List.copyOf(names);
        this.values = values;
    }

    /** An object with one value for each of these different names. */
    public static Json.Obj object(List<String> names, Json... values) {
        return new Json.Obj(new FewMembers(names, List.of(values)));
    }

    @Override
    public int size() {
        return names.size();
    }

    @Override
    public @Nullable Json get(Object name) {
        int at = names.indexOf(name);
        return at < 0 ? null : values.get(at);
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super Json> action) {
        for (int at = 0; at < names.size(); at++) {
            action.accept(names.get(at), values.get(at));
        }
    }

    @Override
    public Set<Entry<String, Json>> entrySet() {
        Map<String, Json> members = new LinkedHashMap<>();
        forEach(members::put);
        return Collections.unmodifiableMap(members).entrySet();
    }
}
