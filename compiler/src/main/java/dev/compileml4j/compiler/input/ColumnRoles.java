package dev.compileml4j.compiler.input;

import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.compiler.table.ColumnType;
import dev.compileml4j.compiler.table.ModelLabels;
import dev.compileml4j.compiler.table.TablePlan;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.binding.BoundModel;
import dev.compileml4j.formats.binding.OneHotColumns;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.stats.logistic.Logistic;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Matches the column names in the options, and in an imported model, to a table's header. It reports every mismatch. */
final class ColumnRoles {
    private static final Set<Setting> NOT_NUMBERS =
            Set.of(Setting.IGNORE, Setting.PROHIBITED, Setting.ONLY, Setting.ENTITY_COLUMN, Setting.DATE_COLUMN);

    private final Header header;

    /** Those of the header that the table has. The rest are labels that are made from one-hot columns. */
    private final int ownColumns;

    private final ColumnOptions options;
    private final List<Problem> faults = new ArrayList<>();

    /** The columns that are no features, each with the option that says so. */
    private final Map<Integer, Setting> setAside = new HashMap<>();

    /** The columns that must be features, each with an option that says so. */
    private final Map<Integer, Setting> askedFor = new TreeMap<>();

    private final Set<Integer> categorical = new HashSet<>();
    private final Map<String, List<Double>> specialValues;
    private final Optional<BoundModel> bound;

    final TablePlan plan;
    /** By column, as the table spells it; likewise {@link #baseline}. */
    final Map<String, Integer> monotone;

    final Map<String, Double> baseline;

    final ModelDesign design;

    ColumnRoles(Header own, Optional<OneHotColumns> oneHot, ColumnOptions options, Optional<SourceModel> source) {
        header = oneHot.map(OneHotColumns::header).orElse(own);
        ownColumns = own.size();
        this.options = options;
        OptionalInt outcome = claim(options.outcome(), Setting.OUTCOME_COLUMN);
        OptionalInt weight = claim(options.weight(), Setting.WEIGHT_COLUMN);
        OptionalInt teacherColumn = claim(options.teacher(), Setting.TEACHER_COLUMN);
        TablePlan.SamplingColumns sampling = new TablePlan.SamplingColumns(
                claim(options.entity(), Setting.ENTITY_COLUMN),
                claim(options.date(), Setting.DATE_COLUMN),
                claim(options.count(), Setting.COUNT_COLUMN));
        findAll(options.ignore(), Setting.IGNORE).forEach(column -> setAside.putIfAbsent(column, Setting.IGNORE));
        findAll(options.prohibited(), Setting.PROHIBITED)
                .forEach(column -> setAside.putIfAbsent(column, Setting.PROHIBITED));
        setAsideAllBut(findAll(options.only(), Setting.ONLY).boxed().collect(Collectors.toSet()));
        findAll(options.categorical(), Setting.CATEGORICAL).forEach(categorical::add);
        findAll(options.include(), Setting.INCLUDE).forEach(column -> askedFor.put(column, Setting.INCLUDE));
        specialValues = byFeature(options.specialValuesByColumn(), Setting.SPECIAL_VALUES);
        monotone = byFeature(options.monotone(), Setting.MONOTONE);
        baseline = byFeature(options.baseline(), Setting.BASELINE);
        design = asTheTableSpells(options.design());
        refuseFaults();
        bound = source.map(model -> new BoundModel(model, own, setAside.keySet()));
        List<TablePlan.Feature> features = bound.map(this::modelFeatures).orElseGet(this::otherColumns);
        Optional<TablePlan.Teacher> teacher = teacherColumn.isPresent()
                ? Optional.of(teacher(teacherColumn.getAsInt()))
                : bound.map(ColumnRoles::teacher);
        plan = new TablePlan(features, outcome, options.badValue(), weight, teacher, sampling);
        askedFor.forEach((column, setting) -> {
            if (features.stream().noneMatch(feature -> feature.column() == column)) {
                fault(column, Sentence.of("is named by ").then(setting).then(", but is no feature of the model"));
            }
        });
        refuseFaults();
    }

    /** What the user should know about how the model read the rows so far. */
    List<Problem> modelNotes() {
        return bound.map(model -> model.problems(Column.FEWEST_ROWS_OF_A_LABEL)).orElse(List.of());
    }

    /** An artifact would keep a wrong guess for good, so the question is no mere warning here. */
    void requireNoOpenQuestion() {
        bound.flatMap(BoundModel::questionOrDoubt).ifPresent(question -> {
            throw new CompileRefusal(question);
        });
    }

    /** The columns that are read, so that the others have no say in the decimal mark. */
    Set<Integer> used() {
        return Stream.concat(
                        plan.features().stream().map(TablePlan.Feature::column).filter(column -> column < ownColumns),
                        setAside.keySet().stream().filter(column -> !NOT_NUMBERS.contains(setAside.get(column))))
                .collect(Collectors.toSet());
    }

    private void setAsideAllBut(Set<Integer> allowed) {
        IntStream.range(0, header.size())
                .filter(column -> !allowed.isEmpty() && !allowed.contains(column))
                .forEach(column -> setAside.putIfAbsent(column, Setting.ONLY));
    }

    private ModelDesign asTheTableSpells(ModelDesign given) {
        return given.renamed(
                byFeature(given.columns(), Setting.RECIPE),
                given.pairs()
                        .map(pairs -> pairs.stream()
                                .map(pair -> new ColumnPair(pairMember(pair.first()), pairMember(pair.second())))
                                .toList()));
    }

    private String pairMember(String name) {
        OptionalInt found = find(name, Setting.RECIPE);
        found.ifPresent(column -> askedFor.put(column, Setting.RECIPE));
        return found.isPresent() ? header.name(found.getAsInt()) : name;
    }

    /** The same values, under the names that the table gives those columns. */
    private <T> Map<String, T> byFeature(Map<String, T> values, Setting setting) {
        Map<String, T> renamed = new TreeMap<>();
        values.forEach((name, value) -> find(name, setting).ifPresent(column -> {
            askedFor.put(column, setting);
            if (renamed.put(header.name(column), value) != null) {
                fault(column, Sentence.of("is named twice by ").then(setting));
            }
        }));
        return renamed;
    }

    private OptionalInt claim(Optional<String> name, Setting setting) {
        OptionalInt found = name.map(given -> find(given, setting)).orElse(OptionalInt.empty());
        found.ifPresent(column -> {
            Setting earlier = setAside.put(column, setting);
            if (earlier != null) {
                Sentence both = Sentence.of(earlier).then(" and ").then(setting);
                fault(column, Sentence.of("is named by both ").then(both));
            }
        });
        return found;
    }

    private IntStream findAll(List<String> names, Setting setting) {
        return names.stream().flatMapToInt(name -> find(name, setting).stream());
    }

    private OptionalInt find(String name, Setting setting) {
        try {
            return OptionalInt.of(header.require(name, setting));
        } catch (TableException absent) {
            faults.addAll(absent.problems());
            return OptionalInt.empty();
        }
    }

    private List<TablePlan.Feature> otherColumns() {
        return IntStream.range(0, header.size())
                .filter(column -> header.isNamed(column) && !setAside.containsKey(column))
                .mapToObj(column -> feature(column, ColumnType.INFERRED, ModelLabels.NONE))
                .toList();
    }

    private List<TablePlan.Feature> modelFeatures(BoundModel model) {
        List<SourceFeature> inputs = model.model().features();
        List<TablePlan.Feature> features = new ArrayList<>();
        for (int index = 0; index < inputs.size(); index++) {
            int column = model.columns().get(index);
            Setting role = setAside.get(column);
            if (role != null) {
                Sentence conflict = Sentence.of("is an input of the model, so ").then(role);
                fault(column, conflict.then(" cannot name it"));
            }
            SourceFeature input = inputs.get(index);
            features.add(
                    switch (input.kind()) {
                        case NUMBER -> feature(column, ColumnType.NUMBER, ModelLabels.NONE);
                        case CODE, NUMBER_LABEL -> feature(column, ColumnType.MODEL_CODES, ModelLabels.NONE);
                        case TEXT_LABEL ->
                            feature(column, ColumnType.MODEL_LABELS, new ModelLabels(input.labels(), input.spelling()));
                        case BOOLEAN_LABEL -> feature(column, ColumnType.CATEGORY, ModelLabels.NONE);
                    });
        }
        return features;
    }

    private TablePlan.Feature feature(int column, ColumnType type, ModelLabels labels) {
        String name = header.name(column);
        return new TablePlan.Feature(
                name,
                column,
                categorical.contains(column) && !type.isCategory() ? ColumnType.CATEGORY : type,
                categorical.contains(column) || askedFor.containsKey(column),
                specialValues.getOrDefault(name, List.of()),
                options.specialValues(),
                labels);
    }

    private static TablePlan.Teacher teacher(BoundModel bound) {
        return bound.model().link().marginIsLogOdds()
                ? (block, row) -> Logistic.probability(bound.margin(block, row))
                : bound::prediction;
    }

    private static TablePlan.Teacher teacher(int column) {
        return (block, row) -> {
            double prediction = block.number(row, column);
            if (!(prediction >= 0 && prediction <= 1)) {
                Sentence predicate = Sentence.of("is not a probability. ")
                        .then(Setting.TEACHER_COLUMN)
                        .then(" needs one from 0 to 1 in every row");
                throw block.badCell(row, column, CompileCode.TEACHER_NOT_PROBABILITIES, predicate);
            }
            return prediction;
        };
    }

    private void fault(int column, Sentence predicate) {
        String name = header.name(column);
        Sentence subject = Sentence.of("column " + Records.quote(name) + " ");
        faults.add(header.problem(CompileCode.CONFLICTING_ROLES, name, subject.then(predicate)));
    }

    /** A column that is absent is the table's fault, and a column in two roles that of the options. */
    private void refuseFaults() {
        if (faults.stream().anyMatch(fault -> !fault.code().equals(CompileCode.CONFLICTING_ROLES.name()))) {
            throw new TableException(faults);
        }
        if (!faults.isEmpty()) {
            throw new CompileRefusal(faults);
        }
    }
}
