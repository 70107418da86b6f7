package dev.compileml4j.model.notice;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.runtime.contract.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a column's wording says of one of its flags.
 *
 * @param special the special code that sets the flag; empty for the flag of a gap
 */
public record FlagWording(
        int feature, Optional<Double> special, Optional<String> code, Optional<String> sentence, FlagExtras extras) {
    /** One for each of the input's flags. */
    public static List<FlagWording> of(Input input, ColumnWording wording) {
        List<FlagWording> flags = new ArrayList<>();
        input.missingFlag()
                .ifPresent(flag -> flags.add(new FlagWording(
                        flag,
                        Optional.empty(),
                        wording.missingCode(),
                        wording.part(Part.MISSING),
                        wording.missingExtras())));
        for (Input.SpecialValue special : input.specialValues()) {
            special.flag()
                    .ifPresent(flag -> flags.add(new FlagWording(
                            flag,
                            Optional.of(special.value()),
                            Optional.ofNullable(wording.specialCodes().get(special.value())),
                            Optional.ofNullable(wording.special().get(special.value())),
                            wording.specialExtras().getOrDefault(special.value(), FlagExtras.NONE))));
        }
        return flags;
    }

    /** The column's wording that says this and no more. */
    public ColumnWording ofColumn() {
        return special.map(value -> new ColumnWording(
                        Optional.empty(),
                        Map.of(),
                        entry(value, sentence),
                        List.of(),
                        Optional.empty(),
                        entry(value, code),
                        FlagExtras.NONE,
                        Map.of(value, extras),
                        false))
                .orElseGet(() -> new ColumnWording(
                        Optional.empty(),
                        entry(Part.MISSING, sentence),
                        Map.of(),
                        List.of(),
                        code,
                        Map.of(),
                        extras,
                        Map.of(),
                        false));
    }

    private static <K> Map<K, String> entry(K key, Optional<String> text) {
        return text.map(given -> Map.of(key, given)).orElse(Map.of());
    }
}
