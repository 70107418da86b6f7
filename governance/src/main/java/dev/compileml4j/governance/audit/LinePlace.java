package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.log.LogFields;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where a line of a chained log is, and what it calls itself.
 *
 * @param position among the entries of all the files
 */
public record LinePlace(long position, String file, long line, OptionalLong seq, Optional<String> id) {
    public static LinePlace of(LogReader.Entry entry) {
        OptionalLong seq = entry.chained().flatMap(ChainedEntry::link).stream()
                .mapToLong(line -> line.link().seq())
                .findFirst();
        Optional<String> id = entry.chained()
                .map(line -> line.get(LogFields.ID))
                .filter(value -> !value.equals(Json.NULL))
                .map(value ->
                        value instanceof Json.Text text ? LineFaults.brief(text.value()) : LineFaults.shown(value));
        return new LinePlace(entry.position(), entry.file(), entry.line(), seq, id);
    }
}
