package dev.compileml4j.model.notice;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/**
 * Which lines a notice can ever speak of. It works from bounds on the contributions, so it may count a line that no
 * record reaches, and never misses one that some record does.
 */
final class Reach {
    private final Map<Share, Long> references;

    /** By code, the most that its silent shares can add to its size. */
    private final Map<String, Long> silentExcess = new HashMap<>();

    private final boolean everyLine;
    private final boolean lastResort;

    private Reach(Map<Share, Long> references, boolean everyLine, boolean lastResort) {
        this.references = references;
        references
                .keySet()
                .forEach(share -> silentExcess.merge(share.code(), silentExcess(share, references), Long::sum));
        this.everyLine = everyLine;
        this.lastResort = lastResort;
    }

    /** Of the specification's reasons, which are measured from the baseline. */
    static Reach fromBaseline() {
        return new Reach(Map.of(), false, false);
    }

    /** Under a policy with these references, which approves the scores below {@code referFrom}. */
    static Reach under(
            ArtifactContent content, List<AdverseLines> columns, Map<Share, Long> references, long referFrom) {
        // How far the contributions of a record that is not approved add up, at the least.
        long needed = referFrom == 0
                ? Long.MIN_VALUE
                : (2 * referFrom - 1) * content.ratio()
                        - 2 * ModelTables.of(content).baseMicro();
        Map<AdverseLines, List<Share>> sharesOf =
                references.keySet().stream().collect(Collectors.groupingBy(Share::column));
        long withNothingAdverse = 0;
        long withNothingToSay = 0;
        boolean canBeSilent = true;
        for (AdverseLines column : columns) {
            List<Share> shares = sharesOf.getOrDefault(column, List.of());
            withNothingAdverse += Math.max(
                    0,
                    greatest(column, line -> shares.stream().noneMatch(share -> share.holds(line)))
                            .orElse(0));
            OptionalLong unspoken = greatest(
                    column,
                    line -> shares.stream()
                            .allMatch(share -> share.subject(line).isEmpty()));
            withNothingToSay += unspoken.orElse(0);
            canBeSilent &= unspoken.isPresent();
        }
        for (Map.Entry<Share, Long> reference : references.entrySet()) {
            withNothingAdverse += reference.getValue() + silentExcess(reference.getKey(), references);
        }
        return new Reach(references, withNothingAdverse >= needed, canBeSilent && withNothingToSay >= needed);
    }

    private static OptionalLong greatest(AdverseLines column, IntPredicate lines) {
        return column.lines()
                .filter(lines)
                .mapToLong(line -> column.contribution(line).greatestHalfMicro())
                .max();
    }

    private static long silentExcess(Share share, Map<Share, Long> references) {
        return share.column()
                .lines()
                .filter(line -> share.subject(line).isEmpty())
                .mapToLong(line -> share.greatestHalfMicro(line) - references.getOrDefault(share, 0L))
                .reduce(0, Math::max);
    }

    /** Of the lines on which the share is not silent. */
    IntPredicate lines(Share share) {
        long bar = bar(share);
        return line -> everyLine || share.greatestHalfMicro(line) > bar;
    }

    /** Whether the share speaks only where its contribution is above 0. */
    boolean isAboveBaseline(Share share) {
        return !everyLine && bar(share) >= 0;
    }

    /** What the share's contribution must exceed for it to speak. */
    private long bar(Share share) {
        long ofOthers = references.isEmpty()
                ? 0
                : silentExcess.getOrDefault(share.code(), 0L) - silentExcess(share, references);
        return references.getOrDefault(share, 0L) - ofOthers;
    }

    boolean lastResort() {
        return lastResort;
    }
}
