package dev.compileml4j.governance.change;

import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Finds the line of a card that a cell falls on, through the runtime's own encoder. */
final class LineFinder {
    /** In place of a line: the artifact does not read the column. */
    static final int UNREAD = -1;

    /** In place of a line: the artifact refuses the record. */
    static final int REFUSED = -2;

    private final Characteristic table;
    private final Encoder encoder;
    private final Encoder asWritten;
    private final double[] features;

    LineFinder(Features all, Characteristic table) {
        Input input = table.input();
        this.table = table;
        this.encoder = all.encoder(input);
        this.features = new double[all.count()];
        // A card finds a special code by its number, which the input's own encoder replaces with the baseline.
        this.asWritten = input instanceof Input.Numeric
                ? all.encoder(new Input.Numeric(
                        input.column(),
                        input.feature(),
                        OptionalInt.empty(),
                        List.of(),
                        input.form(),
                        Optional.empty(),
                        Optional.empty()))
                : encoder;
    }

    int ofGap() {
        return encoder.putMissing(features).isFault() ? REFUSED : table.lineOf(Double.NaN);
    }

    int of(String cell) {
        return asWritten.putText(cell, features).isFault()
                ? REFUSED
                : table.lineOf(features[table.input().feature()]);
    }
}
