package dev.compileml4j.model.notice;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.design.ColumnWording.Part;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * Those of one column's features that have the same code, before they are given a reference and sentences.
 *
 * @param features in a column's order, so its own feature is first if it is among them
 */
public record Share(String code, AdverseLines column, List<Integer> features) {
    public Share {
        features = List.copyOf(features);
    }

    /** The shares of every feature that is not suppressed, in the order of the inputs. */
    public static List<Share> of(
            ArtifactContent content, List<AdverseLines> columns, Map<String, ColumnWording> wording) {
        List<ReasonText> texts = content.reasonTexts();
        List<Share> shares = new ArrayList<>();
        for (AdverseLines column : columns) {
            Input input = column.input();
            ColumnWording words = wording.getOrDefault(input.column(), ColumnWording.NONE);
            if (words.suppress() || texts.get(input.feature()).suppressed()) {
                continue;
            }
            String code = words.part(Part.CODE)
                    .or(() -> Optional.of(texts.get(input.feature()).adverseCode())
                            .filter(stored -> !stored.isBlank()))
                    .orElse(input.column());
            Map<String, List<Integer>> byCode = input.features().stream()
                    .filter(feature -> !texts.get(feature).suppressed())
                    .collect(Collectors.groupingBy(
                            feature -> ownCode(input, feature, words).orElse(code),
                            LinkedHashMap::new,
                            Collectors.toList()));
            byCode.forEach((shared, features) -> shares.add(new Share(shared, column, features)));
        }
        return shares;
    }

    private static Optional<String> ownCode(Input input, int feature, ColumnWording words) {
        if (input.missingFlag().equals(OptionalInt.of(feature))) {
            return words.missingCode();
        }
        return input.specialValues().stream()
                .filter(special -> special.flag().equals(OptionalInt.of(feature)))
                .findFirst()
                .map(special -> words.specialCodes().get(special.value()));
    }

    /** Whether the values on a line are this share's to speak of. */
    boolean holds(int line) {
        return features.contains(column.featureOn(line));
    }

    /** Empty where the share is silent. */
    Optional<Subject> subject(int line) {
        return holds(line) ? column.subject(line) : Optional.empty();
    }

    long greatestHalfMicro(int line) {
        return holds(line) ? column.contribution(line).greatestHalfMicro() : 0;
    }

    /** The least that these features can contribute to any record. */
    public long bestHalfMicro() {
        return column.lines()
                .mapToLong(line -> holds(line) ? column.contribution(line).leastHalfMicro() : 0)
                .min()
                .orElseThrow();
    }
}
