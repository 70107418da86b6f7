package dev.compileml4j.governance.audit;

import dev.compileml4j.runtime.spec.NoticePart;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What one payload's contributions tell of one reason of the policy. Each part must have some possibility. */
final class ReasonBounds {
    private final List<NoticePart> parts;
    private final List<List<PartCases.Possibility>> possible;

    ReasonBounds(List<PartCases> cases, Extent[] known) {
        parts = cases.stream().map(PartCases::part).toList();
        possible = cases.stream().map(part -> part.given(known)).toList();
    }

    /** A column whose contribution no value of it could give. If there is one, nothing else can be asked. */
    Optional<String> impossibleColumn() {
        return positions()
                .filter(part -> possible.get(part).isEmpty())
                .mapToObj(part -> parts.get(part).input().column())
                .findFirst();
    }

    Extent size() {
        return positions().mapToObj(this::size).reduce(Extent.ZERO, Extent::plus);
    }

    /** Whether some part cannot have been silent. */
    boolean mustSpeak() {
        return positions().anyMatch(this::mustSpeak);
    }

    /** Whether the policy stores these words for this reason at all. */
    boolean stores(String column, String message) {
        return parts.stream()
                .filter(part -> part.input().column().equals(column))
                .flatMap(part -> part.sentences().stream())
                .anyMatch(sentence -> sentence.message().equals(message));
    }

    /** Whether the reason could have said these words, if it had this size. */
    boolean canSay(String column, String message, long size) {
        return positions()
                .filter(part -> parts.get(part).input().column().equals(column))
                .anyMatch(part -> possible.get(part).stream()
                        .filter(each -> each.sentence() != NoticePart.SILENT
                                && parts.get(part)
                                        .sentences()
                                        .get(each.sentence())
                                        .message()
                                        .equals(message))
                        .anyMatch(each -> canLead(part, each.size().and(leftByOthers(part, size)))));
    }

    private Extent leftByOthers(int part, long size) {
        Extent others =
                positions().filter(other -> other != part).mapToObj(this::size).reduce(Extent.ZERO, Extent::plus);
        return new Extent(size - others.greatest(), size - others.least());
    }

    /** It cannot if a part that must speak is surely larger, or as large and earlier. */
    private boolean canLead(int part, Extent size) {
        return !size.isEmpty()
                && positions()
                        .filter(other -> other != part && mustSpeak(other))
                        .noneMatch(other -> size(other).least() + (other < part ? 1 : 0) > size.greatest());
    }

    private boolean mustSpeak(int part) {
        return possible.get(part).stream().noneMatch(each -> each.sentence() == NoticePart.SILENT);
    }

    private Extent size(int part) {
        return possible.get(part).stream()
                .map(PartCases.Possibility::size)
                .reduce(Extent::or)
                .orElseThrow();
    }

    private IntStream positions() {
        return IntStream.range(0, parts.size());
    }
}
