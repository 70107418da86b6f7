package dev.compileml4j.compiler;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.Records;
import java.util.List;
import java.util.stream.IntStream;

/** The checks on options that need no data. Each failure is a {@link SettingException}. */
final class OptionRules {
    private OptionRules() {}

    static void check(CompileOptions options) {
        boolean outcomes = options.columns.outcome().isPresent();
        boolean model = options.model.isPresent();
        boolean teacher = options.columns.teacher().isPresent();
        Sentence modelOrTeacher = Sentence.of(Setting.MODEL).then(" or ").then(Setting.TEACHER_COLUMN);
        Sentence direct = Sentence.of("").then(Setting.MODE, CompileMode.DIRECT);
        Sentence distill = Sentence.of("").then(Setting.MODE, CompileMode.DISTILL);
        require(
                outcomes || model || teacher,
                Sentence.of("Nothing to learn from: name the outcome column with ")
                        .then(Setting.OUTCOME_COLUMN)
                        .then(", or give ")
                        .then(modelOrTeacher));
        require(!(model && teacher), Sentence.of("Give ").then(modelOrTeacher).then(", not both"));
        require(
                outcomes || options.columns.badValue().isEmpty(),
                Sentence.of(Setting.BAD_VALUE).then(" needs ").then(Setting.OUTCOME_COLUMN));
        require(
                options.mode != CompileMode.DIRECT || model,
                direct.then(" needs ").then(Setting.MODEL));
        require(
                options.mode != CompileMode.DISTILL || model || teacher,
                distill.then(" needs ").then(modelOrTeacher));
        require(
                options.mode != CompileMode.DIRECT || !options.columns.needNewTrees(),
                direct.then(" keeps the model's own trees, so ")
                        .then(Setting.SPECIAL_VALUES)
                        .then(" and ")
                        .then(Setting.CATEGORICAL)
                        .then(" cannot apply. Drop them, or use ")
                        .then(distill));
        for (String column : options.columns.include()) {
            require(
                    !options.columns.ignore().contains(column),
                    Sentence.of("Column " + Records.quote(column) + " is named by both ")
                            .then(Setting.IGNORE)
                            .then(" and ")
                            .then(Setting.INCLUDE));
        }
        checkBands(options);
    }

    private static void checkBands(CompileOptions options) {
        boolean edges = !options.bands.edges().isEmpty();
        boolean pds = !options.bands.pds().isEmpty();
        require(
                !(edges && pds),
                Sentence.of("Give ")
                        .then(Setting.BAND_EDGES)
                        .then(" or ")
                        .then(Setting.BAND_PDS)
                        .then(", not both"));
        require(
                !(edges || pds)
                        || (options.bands.method().isEmpty()
                                && options.bands.most().isEmpty()),
                Sentence.of(Setting.BAND_EDGES)
                        .then(" and ")
                        .then(Setting.BAND_PDS)
                        .then(" fix the bands, so ")
                        .then(Setting.BAND_METHOD)
                        .then(" and ")
                        .then(Setting.BANDS)
                        .then(" cannot apply"));
        require(
                options.columns.outcome().isPresent()
                        || options.bands.method().orElse(BandMethod.QUANTILE) == BandMethod.QUANTILE,
                Sentence.of("These bands compare bad rates, so they need ")
                        .then(Setting.OUTCOME_COLUMN)
                        .then(". Without outcomes, use ")
                        .then(Setting.BAND_METHOD, BandMethod.QUANTILE));
        int bands = options.bands.requested();
        require(
                options.bands.labels().isEmpty() || options.bands.labels().size() == bands,
                Setting.BAND_LABELS,
                "gives " + options.bands.labels().size() + " labels for " + bands + " bands");
    }

    static void checkSweep(CompileOptions options) {
        require(
                options.mode != CompileMode.DIRECT
                        && options.bands.edges().isEmpty()
                        && options.bands.pds().isEmpty()
                        && options.bands.labels().isEmpty(),
                Sentence.of(
                        "A sweep varies the trees and the bands, so direct mode and your own bands or labels cannot apply"));
    }

    static int within(Setting setting, int value, int least, int most) {
        require(value >= least && value <= most, setting, "must lie between " + least + " and " + most);
        return value;
    }

    static double finite(Setting setting, double value) {
        require(Double.isFinite(value), setting, "takes finite numbers only");
        return value + 0.0;
    }

    static boolean rises(List<? extends Number> values, double least, double most) {
        return values.stream().allMatch(value -> value.doubleValue() >= least && value.doubleValue() <= most)
                && IntStream.range(1, values.size())
                        .allMatch(i ->
                                values.get(i - 1).doubleValue() < values.get(i).doubleValue());
    }

    static void require(boolean holds, Setting setting, String predicate) {
        require(holds, Sentence.of(setting).then(" " + predicate));
    }

    private static void require(boolean holds, Sentence otherwise) {
        if (!holds) {
            throw new SettingException(otherwise);
        }
    }
}
