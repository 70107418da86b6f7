package dev.compileml4j.model.monotone;

import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.Features;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What records can make of a column that has flags: a value and no flag, or one flag and the baseline. */
final class FlagStates {
    private final Features features;
    private final Map<Integer, Input> inputOfFeature = new HashMap<>();

    FlagStates(Features features) {
        this.features = features;
        for (Input input : features.inputs()) {
            if (!input.flags().isEmpty()) {
                input.features().forEach(feature -> inputOfFeature.put(feature, input));
            }
        }
    }

    /** The input of a feature, if it has flags. A direction that is declared for a flag holds whatever its column's value. */
    Optional<Input> flaggedInput(int feature, int varying) {
        return Optional.ofNullable(inputOfFeature.get(feature))
                .filter(input -> !input.flags().contains(varying));
    }

    /** The rows of a box in which a feature can take different values, if there are any. */
    Optional<RowBox> whileVarying(int feature, RowBox box) {
        Optional<RowBox> rows = Optional.of(box);
        for (int flag : flaggedInput(feature, feature).map(Input::flags).orElse(List.of())) {
            rows = rows.filter(some -> some.range(flag).contains(0)).map(some -> some.with(flag, 0, 0));
        }
        return rows;
    }

    /** Makes a row one that a record can give. */
    void settle(double[] row, int varying) {
        for (Input input : features.inputs()) {
            if (flaggedInput(input.feature(), varying).isPresent() && input.feature() != varying) {
                input.flags().stream()
                        .filter(flag -> row[flag] != 0)
                        .findFirst()
                        .ifPresent(flag -> set(row, input, flag));
            }
        }
    }

    void set(double[] row, Input input, int flag) {
        input.flags().forEach(each -> row[each] = each == flag ? 1 : 0);
        row[input.feature()] = features.baseline().get(input.feature());
    }
}
