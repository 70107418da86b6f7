package dev.compileml4j.model.provenance;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.runtime.json.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a modeller stated by hand, with columns as the table spells them.
 *
 * @param sha256 the digest of the recipe's meaning, if there was a recipe file
 * @param only the only columns that could be inputs; empty if any could
 * @param metadata the modeller's own, which the compiler does not read
 */
public record StatedRecipe(
        Optional<String> sha256,
        ModelDesign design,
        List<String> prohibited,
        List<String> only,
        Map<String, ColumnWording> wording,
        Json.Obj metadata) {
    public static final StatedRecipe NONE =
            new StatedRecipe(Optional.empty(), ModelDesign.AUTOMATIC, List.of(), List.of(), Map.of(), Json.object());

    public StatedRecipe {
        prohibited = List.copyOf(new TreeSet<>(prohibited));
        only = List.copyOf(new TreeSet<>(only));
        wording = Collections.unmodifiableMap(new TreeMap<>(wording));
    }

    public ColumnWording wordingOf(String column) {
        return wording.getOrDefault(column, ColumnWording.NONE);
    }
}
