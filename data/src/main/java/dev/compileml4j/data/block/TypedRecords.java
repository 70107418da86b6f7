package dev.compileml4j.data.block;

import dev.compileml4j.data.Table;
import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.number.NumberSyntax;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes lone records of typed values, cheaply enough to do so for each row. */
public final class TypedRecords {
    private final Header header;
    private final NumberSyntax syntax;

    public TypedRecords(Header header, Optional<DecimalMark> decimalMark, Optional<Dash> dash) {
        this.header = header;
        this.syntax = decimalMark
                .map(NumberSyntax::stated)
                .orElse(NumberSyntax.IMPLIED_POINT)
                .withDash(dash);
    }

    /** Reads the values as those of a {@link Table}. A value of any other class is its {@code toString()}. */
    public Records of(@Nullable Object[] values) {
        if (header.size() != values.length) {
            throw new IllegalArgumentException(header.size() + " names for " + values.length + " values");
        }
        Object[] held = new Object[values.length];
        Arrays.setAll(held, column -> TypedCells.hold(values[column]));
        return new Records(header, new TypedCells(held, held.length), syntax, 0, 0, 1, true);
    }
}
