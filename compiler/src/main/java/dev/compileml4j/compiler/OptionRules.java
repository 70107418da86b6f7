package dev.compileml4j.compiler;

import dev.compileml4j.compiler.input.ColumnOptions;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.runtime.spec.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The checks on options that need no data. A failure is a {@link SettingException}, unless a recipe's line is at fault. */
final class OptionRules {
    private OptionRules() {}

    static void check(CompileOptions options) {
        List<Problem> faults = new ArrayList<>();
        try {
            checkSettings(options);
        } catch (SettingException e) {
            faults.add(options.choices.lines().located(e.problems().get(0)));
        }
        faults.addAll(DesignRules.ofAll(options));
        if (faults.stream().anyMatch(fault -> fault.line().isPresent())) {
            throw new CompileException(faults);
        }
        if (!faults.isEmpty()) {
            throw new SettingException(faults.get(0).sentence());
        }
    }

    private static void checkSettings(CompileOptions options) {
        ColumnOptions columns = options.columns;
        boolean outcomes = columns.outcome().isPresent();
        boolean model = options.model.isPresent();
        boolean teacher = columns.teacher().isPresent();
        Sentence modelOrTeacher = join(Setting.MODEL, " or ", Setting.TEACHER_COLUMN);
        Sentence direct = Sentence.of("").then(Setting.MODE, CompileMode.DIRECT);
        Sentence distill = Sentence.of("").then(Setting.MODE, CompileMode.DISTILL);
        require(
                outcomes || model || teacher,
                Sentence.of("Nothing to learn from: name the outcome column with ")
                        .then(Setting.OUTCOME_COLUMN)
                        .then(", or give ")
                        .then(modelOrTeacher));
        require(!(model && teacher), Sentence.of("Give ").then(modelOrTeacher).then(", not both"));
        require(model || options.modelHigher.isEmpty(), join(Setting.MODEL_HIGHER, " needs ", Setting.MODEL));
        require(
                model || options.modelReading.equals(ModelReading.AS_SAVED),
                join(Setting.MODEL_READING, " needs ", Setting.MODEL));
        require(outcomes || columns.date().isEmpty(), join(Setting.DATE_COLUMN, " needs ", Setting.OUTCOME_COLUMN));
        require(outcomes || columns.badValue().isEmpty(), join(Setting.BAD_VALUE, " needs ", Setting.OUTCOME_COLUMN));
        require(
                options.mode != CompileMode.DIRECT || model,
                direct.then(" needs ").then(Setting.MODEL));
        require(
                options.mode != CompileMode.DISTILL || model || teacher,
                distill.then(" needs ").then(modelOrTeacher));
        require(
                options.mode != CompileMode.DIRECT || !columns.needNewTrees(),
                direct.then(" keeps the model's own trees, so ")
                        .then(join(Setting.SPECIAL_VALUES, " and ", Setting.CATEGORICAL))
                        .then(" cannot apply. Drop them, or use ")
                        .then(distill));
        require(
                options.mode != CompileMode.DIRECT || !columns.shapeTheModel(),
                direct.then(
                                " keeps the model's own trees, so the scorecard style, a least size of bins, and bins, pairs"
                                        + " or treatments set by hand cannot apply. Drop them, or use ")
                        .then(distill));
        require(
                !columns.design().scorecard() || options.trees.depth() <= Model.EXACT_DEPTH,
                Sentence.of("A scorecard's points must add up exactly, so ")
                        .then(Setting.STYLE, ModelStyle.SCORECARD)
                        .then(" needs ")
                        .then(Setting.DEPTH)
                        .then(" to be 1 or 2"));
        for (String column : columns.include()) {
            require(
                    !columns.ignore().contains(column),
                    Sentence.of("Column " + Records.quote(column) + " is named by both ")
                            .then(join(Setting.IGNORE, " and ", Setting.INCLUDE)));
        }
        require(
                columns.design().points().isPresent()
                        || options.bands.edges().stream().allMatch(edge -> edge <= LatentMap.SCALE),
                Setting.BAND_EDGES,
                "must lie between 0 and " + LatentMap.SCALE);
        require(
                options.bands.points().isEmpty() || columns.design().points().isPresent(),
                Sentence.of(Setting.BAND_POINTS)
                        .then(" needs a points scale. Give one with ")
                        .then(Setting.PDO)
                        .then(" or ")
                        .then(Setting.STYLE, ModelStyle.SCORECARD));
        checkBands(options.bands, outcomes);
    }

    private static void checkBands(BandOptions bands, boolean outcomes) {
        Sentence edgesOrPds = join(Setting.BAND_EDGES, " or ", Setting.BAND_PDS);
        require(
                bands.edges().isEmpty() || bands.pds().isEmpty(),
                Sentence.of("Give ").then(edgesOrPds).then(", not both"));
        require(
                bands.points().isEmpty()
                        || (bands.edges().isEmpty()
                                && bands.pds().isEmpty()
                                && bands.method().isEmpty()
                                && bands.most().isEmpty()),
                Sentence.of(Setting.BAND_POINTS)
                        .then(" fixes the bands, so ")
                        .then(join(Setting.BAND_EDGES, ", ", Setting.BAND_PDS))
                        .then(", ")
                        .then(join(Setting.BAND_METHOD, " and ", Setting.BANDS))
                        .then(" cannot apply"));
        require(
                !bands.isExplicit() || (bands.method().isEmpty() && bands.most().isEmpty()),
                join(Setting.BAND_EDGES, " and ", Setting.BAND_PDS)
                        .then(" fix the bands, so ")
                        .then(join(Setting.BAND_METHOD, " and ", Setting.BANDS))
                        .then(" cannot apply"));
        require(
                outcomes || bands.method().orElse(BandMethod.QUANTILE) == BandMethod.QUANTILE,
                Sentence.of("These bands compare bad rates, so they need ")
                        .then(Setting.OUTCOME_COLUMN)
                        .then(". Without outcomes, use ")
                        .then(Setting.BAND_METHOD, BandMethod.QUANTILE));
        int labels = bands.labels().size();
        require(
                labels == 0 || labels == bands.requested(),
                Setting.BAND_LABELS,
                "gives " + labels + " labels for " + bands.requested() + " bands");
    }

    private static Sentence join(Setting first, String words, Setting second) {
        return Sentence.of(first).then(words).then(second);
    }

    static void checkSweep(CompileOptions options, SweepGrid grid) {
        require(
                !options.columns.design().scorecard()
                        || grid.depths.stream().allMatch(depth -> depth <= Model.EXACT_DEPTH),
                Setting.DEPTH,
                "must be 1 or 2 for a scorecard");
        require(
                options.mode != CompileMode.DIRECT
                        && !options.statedBands.isExplicit()
                        && options.statedBands.labels().isEmpty(),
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

    static void require(boolean holds, Sentence otherwise) {
        if (!holds) {
            throw new SettingException(otherwise);
        }
    }
}
