package dev.compileml4j.compiler;

import dev.compileml4j.compiler.input.ColumnOptions;
import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.profile.CoarseCategory;
import dev.compileml4j.compiler.profile.CoarseNumber;
import dev.compileml4j.compiler.profile.ProfileSample;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.runtime.InputColumn;
import dev.compileml4j.stats.ranking.DistinctValues;
import dev.compileml4j.stats.sample.Column;
import dev.compileml4j.stats.sample.ColumnStore;
import dev.compileml4j.stats.sample.FoldPool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Describes each column of a table as the compiler would read it, in coarse bins with their outcomes.
 *
 * <pre>{@code
 * CompileOptions options = CompileOptions.builder().outcomeColumn("status").build();
 * DataProfile profile = Profiler.profile(TableSource.of(Path.of("loans.csv")), options);
 * profile.columns().get(0).informationValue();
 * }</pre>
 */
public final class Profiler {
    private static final Map<String, DataProfile.Cause> CAUSE_OF_WARNING = Map.of(
            CompileCode.EMPTY_COLUMN.name(), DataProfile.Cause.EMPTY,
            CompileCode.DATES_LEFT_OUT.name(), DataProfile.Cause.DATES,
            CompileCode.IDENTIFIER_LEFT_OUT.name(), DataProfile.Cause.IDENTIFIER);

    private Profiler() {}

    /**
     * Reads the table once. It follows the options for columns, their cuts and groups, and the least bin. It trains nothing.
     *
     * @throws dev.compileml4j.data.SettingException if the options name no outcome column
     * @throws dev.compileml4j.data.TableException if the table cannot be read, with a problem for each column at fault
     * @throws CompileException if the options do not fit the table, or it has too few good or bad rows
     */
    public static DataProfile profile(TableSource table, CompileOptions options) {
        OptionRules.require(options.columns.outcome().isPresent(), Setting.OUTCOME_COLUMN, "is needed for a profile");
        try (ColumnStore store = ColumnStore.open()) {
            return CompileException.thrownBy(() -> run(table, options, store));
        }
    }

    private static DataProfile run(TableSource table, CompileOptions options, ColumnStore store) {
        List<Problem> warnings = new ArrayList<>();
        CompileInputs inputs = ArtifactCompiler.read(table, options, store, warning -> {
            warnings.add(warning);
            options.listener.warning(warning);
        });
        ProfileSample sample = new ProfileSample(inputs.table(), inputs.design());
        List<ProfiledColumn> inOrder;
        try (FoldPool pool = new FoldPool(inputs.threads())) {
            inOrder = pool.mapColumns(
                    inputs.table().columns(),
                    inputs.table().rows(),
                    column -> profiled(column, inputs.design().column(column.name()), sample));
        }
        List<ProfiledColumn> columns = inOrder.stream()
                .sorted(Comparator.comparingDouble(ProfiledColumn::informationValue)
                        .reversed()
                        .thenComparing(ProfiledColumn::name))
                .toList();
        return new DataProfile(
                inputs.table().outcome().orElseThrow(),
                sample.all(),
                columns,
                leftOut(warnings, options.columns),
                warnings);
    }

    private static ProfiledColumn profiled(Column column, ColumnDesign design, ProfileSample sample) {
        if (column instanceof Column.Numbers numbers && !numbers.trueOrFalse()) {
            return number(numbers, design, sample);
        }
        CoarseCategory category = new CoarseCategory(column, design, sample);
        List<ProfiledBin> bins = new ProfileLines(column, design, category.lines(), sample.all()).bins();
        List<ProfiledBin> expected = new ProfileLines(column, design, category.expectedLines(), sample.all()).bins();
        return new ProfiledColumn(
                column.name(),
                column instanceof Column.Numbers ? InputColumn.Type.BOOLEAN : InputColumn.Type.CATEGORY,
                Optional.empty(),
                missingRows(bins),
                List.of(),
                category.distinct(),
                Optional.empty(),
                Optional.empty(),
                ProfiledColumn.informationValueOf(expected),
                bins);
    }

    private static ProfiledColumn number(Column.Numbers column, ColumnDesign design, ProfileSample sample) {
        CoarseNumber number = new CoarseNumber(column, design, sample);
        DistinctValues values = number.distinct();
        List<ProfiledBin> bins = new ProfileLines(column, design, number.lines(), sample.all()).bins();
        return new ProfiledColumn(
                column.name(),
                InputColumn.Type.NUMBER,
                Optional.of(column.form().unit()).filter(unit -> !unit.isEmpty()),
                missingRows(bins),
                column.specialValues().stream().sorted().toList(),
                values.size(),
                values.size() == 0
                        ? Optional.empty()
                        : Optional.of(new InputColumn.Range(values.value(0), values.value(values.size() - 1))),
                Optional.of(ProfiledColumn.Trend.valueOf(number.course().name())),
                ProfiledColumn.informationValueOf(bins),
                bins);
    }

    private static long missingRows(List<ProfiledBin> bins) {
        return bins.stream()
                .filter(bin -> bin.kind() == ProfiledBin.Kind.MISSING)
                .mapToLong(ProfiledBin::rows)
                .sum();
    }

    private static List<DataProfile.LeftOut> leftOut(List<Problem> warnings, ColumnOptions options) {
        Map<String, DataProfile.Cause> causes = new LinkedHashMap<>();
        for (Problem warning : warnings) {
            DataProfile.Cause cause = CAUSE_OF_WARNING.get(warning.code());
            if (cause != null) {
                causes.put(warning.column().orElseThrow(), cause);
            }
        }
        options.ignore().forEach(name -> causes.put(name, DataProfile.Cause.IGNORED));
        options.prohibited().forEach(name -> causes.put(name, DataProfile.Cause.PROHIBITED));
        return causes.entrySet().stream()
                .map(column -> new DataProfile.LeftOut(column.getKey(), column.getValue()))
                .toList();
    }
}
