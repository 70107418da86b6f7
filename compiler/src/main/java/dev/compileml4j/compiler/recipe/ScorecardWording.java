package dev.compileml4j.compiler.recipe;

import dev.compileml4j.formats.source.SourceScorecard;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.runtime.contract.Input;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An imported scorecard's reason codes, which serve wherever the user gives none. */
final class ScorecardWording {
    private ScorecardWording() {}

    /** A gap and the numbers that stand for one have their own code, or else the column's. */
    static ColumnWording beneath(ColumnWording users, Input input, SourceScorecard.Reason reason) {
        Optional<String> ofGap =
                reason.missingCode().or(() -> users.part(Part.CODE)).or(reason::code);
        Map<Double, String> specialCodes = new TreeMap<>();
        input.specialValues().stream()
                .filter(special -> reason.missingValues().contains(special.value()))
                .forEach(special -> ofGap.ifPresent(code -> specialCodes.put(special.value(), code)));
        return users.over(new ColumnWording(
                Optional.empty(),
                reason.code().map(code -> Map.of(Part.CODE, code)).orElse(Map.of()),
                Map.of(),
                List.of(),
                ofGap.filter(code -> input.missingFlag().isPresent()),
                specialCodes,
                FlagExtras.NONE,
                Map.of(),
                false));
    }
}
