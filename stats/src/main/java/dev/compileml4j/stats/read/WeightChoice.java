package dev.compileml4j.stats.read;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import java.util.Optional;

/**
 * What the user said of a table's weights. If nothing, the column that the artifact records is used.
 *
 * @param unweighted whether each row is to count once, whatever the artifact records
 */
public record WeightChoice(Optional<String> column, boolean unweighted) {
    public static final WeightChoice RECORDED = new WeightChoice(Optional.empty(), false);

    public WeightChoice {
        if (column.isPresent() && unweighted) {
            throw new SettingException(Sentence.of("Give ")
                    .then(Setting.WEIGHT_COLUMN)
                    .then(" or ")
                    .then(Setting.UNWEIGHTED)
                    .then(", not both"));
        }
    }

    public WeightChoice withColumn(String name) {
        return new WeightChoice(Optional.of(name), unweighted);
    }

    public WeightChoice withUnweighted(boolean eachRowOnce) {
        return new WeightChoice(column, eachRowOnce);
    }
}
