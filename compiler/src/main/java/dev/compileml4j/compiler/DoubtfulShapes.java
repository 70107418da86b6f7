package dev.compileml4j.compiler;

import dev.compileml4j.compiler.CompileFigures.FavouredGap;
import dev.compileml4j.compiler.CompileFigures.Turn;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.WholeEffect;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The shapes that a committee will ask about.
 *
 * @param examined false for a model that has no card, whose lists are then empty
 */
record DoubtfulShapes(boolean examined, List<Turn> turns, List<FavouredGap> favouredGaps) {
    static final DoubtfulShapes UNEXAMINED = new DoubtfulShapes(false, List.of(), List.of());

    static DoubtfulShapes of(ArtifactContent content) {
        return Card.of(content).map(card -> of(card, (double) content.ratio())).orElse(UNEXAMINED);
    }

    private static DoubtfulShapes of(Card card, double microPerPoint) {
        List<Turn> turns = new ArrayList<>();
        List<FavouredGap> gaps = new ArrayList<>();
        for (int index = 0; index < card.tables().size(); index++) {
            Characteristic table = card.tables().get(index);
            WholeEffect whole = new WholeEffect(card, index);
            if (whole.largestRiseMicro() > 0 && whole.largestFallMicro() > 0) {
                turns.add(new Turn(
                        table.column(),
                        (double) whole.largestRiseMicro() / microPerPoint,
                        (double) whole.largestFallMicro() / microPerPoint,
                        !whole.turnsInItsTable()));
            }
            gaps.addAll(favouredGaps(table, microPerPoint));
        }
        return new DoubtfulShapes(true, List.copyOf(turns), List.copyOf(gaps));
    }

    private static List<FavouredGap> favouredGaps(Characteristic table, double microPerPoint) {
        long safestReal = table.lines().stream()
                .filter(line ->
                        line.bin().kind() == Bin.Kind.RANGE || line.bin().kind() == Bin.Kind.LABELS)
                .mapToLong(CardLine::rawMicro)
                .min()
                .orElse(Long.MIN_VALUE);
        List<FavouredGap> gaps = new ArrayList<>();
        for (int index = 0; index < table.lines().size(); index++) {
            CardLine line = table.lines().get(index);
            if (line.rawMicro() < safestReal && line.bin().kind() != Bin.Kind.OTHER) {
                gaps.add(new FavouredGap(
                        table.column(),
                        line.bin().numbers().stream()
                                .mapToDouble(Double::doubleValue)
                                .findFirst(),
                        (double) (safestReal - line.rawMicro()) / microPerPoint,
                        table.evidence().orElseThrow().lines().get(index).rows()));
            }
        }
        return gaps;
    }

    /** A part of the compile summary. */
    String summary() {
        StringBuilder text = new StringBuilder("\nShapes\n");
        if (!examined) {
            return text.append("  Not examined, since this model has no scorecard.\n")
                    .toString();
        }
        if (turns.isEmpty()) {
            text.append("  Every number's effect is monotone, pairs included.\n");
        }
        for (Turn turn : turns) {
            text.append("  %s turns%s: a step up can add %s points of risk, or take off %s.\n"
                    .formatted(
                            turn.column(),
                            turn.throughPair() ? " through a pair" : "",
                            points(turn.largestRisePoints()),
                            points(turn.largestFallPoints())));
        }
        for (FavouredGap gap : favouredGaps) {
            String what = gap.specialCode().isPresent()
                    ? "= " + ShortestDouble.brief(gap.specialCode().getAsDouble())
                    : "missing";
            text.append(String.format(
                    Locale.ROOT,
                    "  %s %s (%,d rows) scores better than every real value, by %s points.\n",
                    gap.column(),
                    what,
                    gap.rows(),
                    points(gap.marginPoints())));
        }
        return text.toString();
    }

    /** One that would round to nothing keeps its digits. */
    private static String points(double points) {
        return String.format(Locale.ROOT, points < 0.1 ? "%.3f" : "%.1f", points);
    }
}
