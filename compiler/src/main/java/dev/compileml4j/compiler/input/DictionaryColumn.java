package dev.compileml4j.compiler.input;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.model.design.FlagExtras;
import dev.compileml4j.model.notice.FlagWording;
import dev.compileml4j.model.provenance.WordingJson;
import dev.compileml4j.runtime.contract.Input;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * What a reason dictionary says of one input.
 *
 * @param entry the column's own entry, without what does not apply to this model
 * @param flagEntries by feature, the entries that are keyed by the name of one of its flags
 */
public record DictionaryColumn(Input input, Optional<ColumnWording> entry, Map<Integer, ColumnWording> flagEntries) {
    static DictionaryColumn of(
            String source,
            Input input,
            List<String> names,
            Map<String, ColumnWording> byFeature,
            Consumer<Problem> warnings) {
        WordingFit fit = new WordingFit(
                input,
                (code, predicate) -> code.of("column " + Records.quote(input.column()) + ": " + predicate)
                        .inFile(source)
                        .inColumn(input.column()),
                warnings);
        Optional<ColumnWording> entry =
                Optional.ofNullable(byFeature.get(names.get(input.feature()))).map(fit::of);
        Map<Integer, ColumnWording> flagEntries = new TreeMap<>();
        for (FlagWording flag : FlagWording.of(input, entry.orElse(ColumnWording.NONE))) {
            String name = names.get(flag.feature());
            ColumnWording own = byFeature.get(name);
            if (own == null) {
                continue;
            }
            if (!ReasonDictionary.FEATURE_KEYS.containsAll(
                    WordingJson.of(own).members().keySet())) {
                throw CompileCode.REASONS_UNREADABLE.refusal(
                        source,
                        Records.quote(name) + " is a flag, so its entry takes only "
                                + String.join(", ", ReasonDictionary.FEATURE_KEYS) + ". Give the rest under "
                                + Records.quote(input.column()));
            }
            if (flag.code().isPresent()
                    || flag.sentence().isPresent()
                    || !flag.extras().isEmpty()) {
                throw CompileCode.DUPLICATE_REASON.refusal(
                        source,
                        Records.quote(name) + " has an entry, and so has the same flag under "
                                + Records.quote(input.column()) + ". Keep one of them");
            }
            flagEntries.put(flag.feature(), own);
        }
        return new DictionaryColumn(input, entry, flagEntries);
    }

    /**
     * The column's wording, once this dictionary has had its say.
     *
     * @param kept what of the earlier wording serves beside an entry of the column's own
     */
    public ColumnWording over(ColumnWording earlier, ColumnWording kept) {
        ColumnWording wording =
                entry.map(own -> own.over(kept).over(earlier.withoutWords())).orElse(earlier);
        for (FlagWording flag : FlagWording.of(input, wording)) {
            ColumnWording own = flagEntries.getOrDefault(flag.feature(), ColumnWording.NONE);
            wording = new FlagWording(
                            flag.feature(),
                            flag.special(),
                            own.part(Part.CODE),
                            own.part(Part.NEGATIVE),
                            new FlagExtras(own.part(Part.POSITIVE), own.suppress()))
                    .ofColumn()
                    .over(wording);
        }
        return wording;
    }
}
