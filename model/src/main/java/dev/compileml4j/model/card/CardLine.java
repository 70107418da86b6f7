package dev.compileml4j.model.card;

import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.Treatment;
import java.util.Locale;
import java.util.Optional;

/**
 * One line of a characteristic's table.
 *
 * @param rawMicro what it adds to the raw score, where higher is riskier
 * @param name what the modeller calls a special code
 * @param binByHand whether the modeller set its cuts or its group
 * @param treatment how the modeller had it scored
 */
public record CardLine(Bin bin, long rawMicro, Optional<String> name, boolean binByHand, Treatment treatment) {
    /** The position is the line's among the bins or groups that the design sets, or -1. */
    static CardLine of(Bin bin, long rawMicro, ColumnDesign design, int position) {
        Optional<String> name = Optional.empty();
        Treatment treatment = Treatment.Rule.LEARNED;
        if (bin.kind() == Bin.Kind.SPECIAL) {
            name = Optional.ofNullable(design.specialNames().get(bin.numbers().get(0)));
            treatment = design.treatmentOf(bin.numbers().get(0));
        } else if (bin.kind() == Bin.Kind.MISSING) {
            treatment = design.missing();
        } else if (position >= 0 && position < design.points().size()) {
            treatment = new Treatment.FixedPoints(design.points().get(position));
        }
        return new CardLine(bin, rawMicro, name, position >= 0, treatment);
    }

    /** In words, such as {@code > 580 and ≤ 640} or {@code exactly -9 (no bureau file)}. */
    public String describe() {
        return bin.describe() + name.map(known -> " (" + known + ")").orElse("");
    }

    /** What the modeller set: {@code points}, {@code bin}, {@code neutral} or {@code worst}. Empty for nothing. */
    public String setByHand() {
        if (treatment instanceof Treatment.FixedPoints) {
            return "points";
        }
        if (treatment != Treatment.Rule.LEARNED) {
            return treatment.toString().toLowerCase(Locale.ROOT);
        }
        return binByHand ? "bin" : "";
    }

    CardLine worth(long micro) {
        return new CardLine(bin, micro, name, binByHand, treatment);
    }
}
