package dev.compileml4j.model.notice;

import dev.compileml4j.model.design.ColumnWording;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.NoticePart;
import dev.compileml4j.runtime.spec.NoticeRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The reasons of a policy, worded for every value that an applicant can have.
 *
 * @param twoSided the columns that are adverse on both sides, but have a sentence that was written for one
 */
public record NoticeDraft(List<NoticeRule> reasons, List<String> twoSided) {
    public NoticeDraft {
        reasons = List.copyOf(reasons);
        twoSided = List.copyOf(twoSided);
    }

    /** The references are in half micro units, and in the order of the shares. */
    public static NoticeDraft of(
            ArtifactContent content,
            List<AdverseLines> columns,
            Map<String, ColumnWording> wording,
            Map<Share, Long> references,
            long referFrom) {
        return of(content.features(), wording, references, Reach.under(content, columns, references, referFrom));
    }

    static NoticeDraft of(
            Features features, Map<String, ColumnWording> wording, Map<Share, Long> references, Reach reach) {
        Map<String, List<NoticePart>> byCode = new LinkedHashMap<>();
        List<String> twoSided = new ArrayList<>();
        references.forEach((share, reference) -> {
            String column = share.column().input().column();
            ShareWording words =
                    new ShareWording(share, features, wording.getOrDefault(column, ColumnWording.NONE), reach);
            byCode.computeIfAbsent(share.code(), code -> new ArrayList<>()).add(words.part(reference));
            if (words.hasOneSentenceForTwoSides()) {
                twoSided.add(column);
            }
        });
        return new NoticeDraft(
                byCode.entrySet().stream()
                        .map(reason -> new NoticeRule(reason.getKey(), reason.getValue()))
                        .toList(),
                twoSided);
    }
}
