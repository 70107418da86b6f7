package dev.compileml4j.governance.validate;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.model.notice.OwnWording;
import dev.compileml4j.model.notice.WordingGaps;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Check 8: whether every adverse reason that can be given is in the user's own words. */
public final class CoverageCheck {
    private CoverageCheck() {}

    public static CheckResult of(ArtifactContent content, boolean required) {
        WordingGaps lacking = WordingGaps.of(content);
        CheckResult.Builder evidence = new CheckResult.Builder();
        for (WordingGaps.Gap gap : lacking.gaps()) {
            String why = gap.twoSided()
                    ? " Both its low and its high values are adverse, so one sentence is false for one side: give low and high, or give one as both."
                    : "";
            evidence.finding("%s lacks a sentence for: %s.%s", gap.column(), String.join(", ", gap.keys()), why);
        }
        if (lacking.lastResort()) {
            evidence.finding(
                    "The policy's last resort, for those against whom only suppressed columns count, is generated.");
        }
        boolean generated = evidence.hasFindings();
        Set<String> named = lacking.gaps().stream().map(WordingGaps.Gap::column).collect(Collectors.toSet());
        columnsWithoutCode(content)
                .filter(column -> !named.contains(column))
                .forEach(column -> evidence.finding("%s has no code.", column));
        Set<Integer> given = givenFeatures(content);
        long uncovered = lacking.gaps().stream()
                .flatMap(gap -> gap.features().stream())
                .filter(given::contains)
                .count();
        long covered = given.size() - uncovered;
        CheckStatus status = evidence.hasFindings() ? CheckStatus.ADVISORY : CheckStatus.PASSED;
        return evidence.figure("unsuppressed_features", given.size())
                .figure("covered_features", (double) covered)
                .figure("coverage", given.isEmpty() ? 1 : covered / (double) given.size())
                .close(
                        required && generated ? CheckStatus.FAILED : status,
                        "%d of %d unsuppressed features have the user's own wording for every adverse %s that they can give.%s",
                        covered,
                        given.size(),
                        content.policy().isPresent() ? "notice" : "reason",
                        generated
                                ? " Generated text, which is not fit for a notice to a customer, fills the gaps."
                                : "");
    }

    private static Set<Integer> givenFeatures(ArtifactContent content) {
        List<ReasonText> texts = content.reasonTexts();
        return content.policy()
                .map(policy -> policy.parts().stream().flatMap(part -> part.features().stream()))
                .orElseGet(() -> IntStream.range(0, texts.size())
                        .filter(feature -> !texts.get(feature).suppressed())
                        .boxed())
                .collect(Collectors.toSet());
    }

    private static Stream<String> columnsWithoutCode(ArtifactContent content) {
        Map<String, ColumnWording> wording = OwnWording.of(content);
        return content.features().inputs().stream().map(Input::column).filter(column -> {
            ColumnWording words = wording.getOrDefault(column, ColumnWording.NONE);
            return words.hasReason()
                    && !words.suppress()
                    && words.part(ColumnWording.Part.CODE).isEmpty();
        });
    }
}
