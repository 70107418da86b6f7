package dev.compileml4j.parquet.stated;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A table in a FlatBuffer, whose fields are known by their numbers. Damage is an {@link IndexOutOfBoundsException}.
 *
 * @param bytes little-endian
 */
record FlatTable(ByteBuffer bytes, int start) {
    /** The table that the offset at this position leads to. */
    static FlatTable at(ByteBuffer bytes, int position) {
        return new FlatTable(bytes, position + bytes.getInt(position));
    }

    /** Where the field is, unless it is left out for having its default. */
    private Optional<Integer> position(int field) {
        int layout = start - bytes.getInt(start);
        int entry = Short.BYTES * (2 + field);
        int offset = entry < bytes.getChar(layout) ? bytes.getChar(layout + entry) : 0;
        return offset == 0 ? Optional.empty() : Optional.of(start + offset);
    }

    private Optional<Integer> target(int field) {
        return position(field).map(position -> position + bytes.getInt(position));
    }

    /** For the member of a union or a small enum, whose lowest byte says it all. */
    int code(int field, int absent) {
        return position(field).map(position -> (int) bytes.get(position)).orElse(absent);
    }

    String text(int field) {
        return target(field)
                .map(at -> UTF_8.decode(bytes.slice(at + Integer.BYTES, bytes.getInt(at)))
                        .toString())
                .orElse("");
    }

    Optional<FlatTable> table(int field) {
        return position(field).map(position -> at(bytes, position));
    }

    List<FlatTable> tables(int field) {
        return target(field).stream()
                .flatMap(list -> IntStream.range(0, bytes.getInt(list))
                        .mapToObj(item -> at(bytes, list + Integer.BYTES * (1 + item))))
                .toList();
    }
}
