package dev.compileml4j.export.parity;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.NoticePart;
import java.util.List;
import java.util.OptionalInt;

/**
 * A value that a column can have.
 *
 * @param held as a record of the {@link ParityRows} holds it
 * @param features what it becomes, in the order of {@link Input#features}
 */
record ParityField(Object held, List<Double> features) {
    double ownFeature() {
        return features.get(0);
    }

    /** Whether it is a gap or a special code with a flag, whose sentence the part's cuts do not decide. */
    boolean isApart() {
        return Double.isNaN(ownFeature())
                || features.subList(1, features.size()).contains(1.0);
    }

    /** The position of the sentence that it picks in a part of its column, or {@link NoticePart#SILENT}. */
    int sentenceIn(NoticePart part) {
        Input input = part.input();
        for (int code = 0; code < part.special().size(); code++) {
            OptionalInt flag = input.specialValues().get(code).flag();
            if (flag.isPresent() && features.get(input.features().indexOf(flag.getAsInt())) == 1) {
                return part.special().get(code);
            }
        }
        long cutsBelow = part.cuts().stream().filter(cut -> cut < ownFeature()).count();
        return isApart() ? part.missing() : part.ranges().get((int) cutsBelow);
    }
}
