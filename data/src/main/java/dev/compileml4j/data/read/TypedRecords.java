package dev.compileml4j.data.read;

import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes records one at a time, as {@link Records#ofValues} does, with what the user said of the numbers in text. */
public final class TypedRecords {
    private final Header header;
    private final NumberSyntax syntax;

    public TypedRecords(Header header, Optional<DecimalMark> decimalMark, Optional<Dash> dash) {
        this.header = header;
        this.syntax = decimalMark
                .map(NumberSyntax::stated)
                .orElse(new NumberSyntax(DecimalMark.POINT, NumberSyntax.Basis.IMPLIED))
                .withDash(dash);
    }

    public Records of(@Nullable Object[] values) {
        return Records.ofValues(header, values, syntax);
    }
}
