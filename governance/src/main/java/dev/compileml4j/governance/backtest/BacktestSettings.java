package dev.compileml4j.governance.backtest;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a back-test is told beyond its tables.
 *
 * @param developmentAuc on grades; it overrides a table's and the artifact's
 * @param significance the p-value under which the verdict names a test
 */
public record BacktestSettings(
        Optional<String> idColumn,
        Optional<String> exposureColumn,
        OptionalDouble developmentAuc,
        double significance) {
    public static final BacktestSettings DEFAULTS =
            new BacktestSettings(Optional.empty(), Optional.empty(), OptionalDouble.empty(), 0.05);

    public BacktestSettings {
        if (developmentAuc.stream().anyMatch(auc -> !(auc >= 0.5 && auc <= 1))) {
            throw new SettingException(Sentence.of(Setting.DEVELOPMENT_AUC)
                    .then(" must be from 0.5 to 1. An AUC is half of 1 plus the Gini"));
        }
        if (!(significance > 0 && significance < 1)) {
            throw new SettingException(
                    Sentence.of(Setting.SIGNIFICANCE).then(" must be between 0 and 1, such as 0.05"));
        }
    }

    public BacktestSettings withIdColumn(String column) {
        return new BacktestSettings(Optional.of(column), exposureColumn, developmentAuc, significance);
    }

    public BacktestSettings withExposureColumn(Optional<String> column) {
        return new BacktestSettings(idColumn, column, developmentAuc, significance);
    }

    public BacktestSettings withDevelopmentAuc(double auc) {
        return new BacktestSettings(idColumn, exposureColumn, OptionalDouble.of(auc), significance);
    }

    public BacktestSettings withSignificance(double level) {
        return new BacktestSettings(idColumn, exposureColumn, developmentAuc, level);
    }
}
