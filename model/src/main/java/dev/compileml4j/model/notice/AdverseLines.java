package dev.compileml4j.model.notice;

import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.WholeEffect;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What can be said against each line of one column's table. Nothing can against a line that no other would improve on
 * for any record, so an applicant with no inquiries is never told of too many. Immutable.
 */
public final class AdverseLines {
    private final Characteristic table;
    private final WholeEffect effect;
    private final int baselineLine;
    private final List<Optional<Subject>> subjects;

    private AdverseLines(Card card, int position, Features features) {
        table = card.tables().get(position);
        effect = new WholeEffect(card, position);
        baselineLine = baselineLine(table, features.baseline().get(table.input().feature()));
        long leastMicro = lines().mapToLong(this::ownMicro).min().orElseThrow();
        subjects = lines().mapToObj(line ->
                        ownMicro(line) > leastMicro || lines().anyMatch(other -> effect.canBeBetter(other, line))
                                ? Optional.of(subjectOf(line))
                                : Optional.<Subject>empty())
                .toList();
    }

    /** One for each input. Empty if the model has no {@link Card}. */
    public static Optional<List<AdverseLines>> of(ArtifactContent content) {
        return Card.atBaseline(content)
                .map(card -> IntStream.range(0, card.tables().size())
                        .mapToObj(position -> new AdverseLines(card, position, content.features()))
                        .toList());
    }

    /** The baseline may equal a special code, so it is looked up among the ranges alone. */
    private static int baselineLine(Characteristic table, double baseline) {
        return (int) table.lines().stream()
                .flatMap(line -> line.bin().range().stream())
                .filter(range -> range.upTo() < baseline)
                .count();
    }

    private Subject subjectOf(int line) {
        return switch (table.lines().get(line).bin().kind()) {
            case RANGE -> line == baselineLine && hasUnflaggedCode() ? Subject.NUMBER : sideOf(line);
            case LABELS -> Subject.LABEL;
            case OTHER -> Subject.OTHER;
            case SPECIAL -> Subject.SPECIAL;
            case MISSING -> Subject.MISSING;
        };
    }

    /**
     * Where only one way can ever help, the range is on the other side. Where both can, it is low or high beside the typical
     * applicant's range, but only if that does better. So a dip in a thin tail never makes a large value too low.
     */
    private Subject sideOf(int line) {
        boolean lowerCanHelp = IntStream.range(0, line).anyMatch(other -> effect.canBeBetter(other, line));
        boolean higherCanHelp =
                IntStream.range(line + 1, table.ranges()).anyMatch(other -> effect.canBeBetter(other, line));
        if (lowerCanHelp && higherCanHelp) {
            return ownMicro(line) > ownMicro(baselineLine) ? besideBaseline(line) : Subject.TURNING;
        }
        if (lowerCanHelp || higherCanHelp) {
            return lowerCanHelp ? Subject.HIGH : Subject.LOW;
        }
        return Subject.NUMBER;
    }

    private Subject besideBaseline(int line) {
        return line < baselineLine ? Subject.LOW : Subject.HIGH;
    }

    /**
     * As {@link #subject}, for a record whose contribution is known to be above 0. On a turning line only a pair can make it
     * so, and the baseline's range would then do better for this very record.
     */
    Optional<Subject> subjectAboveBaseline(int line) {
        return subject(line)
                .map(subject -> subject == Subject.TURNING && line != baselineLine ? besideBaseline(line) : subject);
    }

    /** Such a code becomes the baseline value, and a notice cannot tell the two apart. */
    private boolean hasUnflaggedCode() {
        return input().specialValues().stream()
                .anyMatch(special -> special.flag().isEmpty());
    }

    private long ownMicro(int line) {
        return table.lines().get(line).rawMicro();
    }

    public Input input() {
        return table.input();
    }

    Characteristic table() {
        return table;
    }

    IntStream lines() {
        return IntStream.range(0, table.lines().size());
    }

    /** Empty if nothing can be said against the line. */
    Optional<Subject> subject(int line) {
        return subjects.get(line);
    }

    WholeEffect.Span contribution(int line) {
        return effect.contribution(line);
    }

    /** Those of the column's features that can move a score. */
    public Set<Integer> scoredFeatures() {
        return lines().filter(line -> !contribution(line).equals(new WholeEffect.Span(0, 0)))
                .mapToObj(this::featureOn)
                .collect(Collectors.toSet());
    }

    /** The feature that carries the column's contribution on a line. The others are at their baseline there. */
    int featureOn(int line) {
        Bin bin = table.lines().get(line).bin();
        OptionalInt flag = switch (bin.kind()) {
            case MISSING -> input().missingFlag();
            case SPECIAL -> input().specialValues().get(line - table.ranges()).flag();
            case RANGE, LABELS, OTHER -> OptionalInt.empty();
        };
        return flag.orElse(input().feature());
    }

    /** Empty if a gap refuses the record. */
    OptionalInt missingLine() {
        int last = table.lines().size() - 1;
        return table.lines().get(last).bin().missing() ? OptionalInt.of(last) : OptionalInt.empty();
    }
}
