package dev.compileml4j.compiler;

import dev.compileml4j.compiler.importers.BoundModel;
import dev.compileml4j.compiler.importers.source.SourceFeature;
import dev.compileml4j.compiler.importers.source.SourceModel;
import dev.compileml4j.compiler.metrics.Logistic;
import dev.compileml4j.compiler.table.ColumnType;
import dev.compileml4j.compiler.table.TablePlan;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Matches the column names in the options, and in an imported model, to a table's header. */
final class ColumnRoles {
    private static final String IGNORE = "--ignore";

    private final Header header;
    /** The columns that are no features, each with the flag that says so. */
    private final Map<Integer, String> setAside = new HashMap<>();

    private final Set<Integer> categorical;
    private final Optional<BoundModel> bound;
    private final TablePlan plan;

    ColumnRoles(Header header, CompileOptions options, Optional<SourceModel> source) {
        this.header = header;
        OptionalInt outcome = claim(options.outcomeColumn, "--y-col");
        OptionalInt weight = claim(options.weightColumn, "--weight-col");
        OptionalInt teacherColumn = claim(options.teacherColumn, "--teacher-col");
        options.ignore.forEach(name -> setAside.putIfAbsent(header.require(name, IGNORE), IGNORE));
        categorical = options.categorical.stream()
                .map(name -> header.require(name, "--categorical"))
                .collect(Collectors.toSet());
        bound = source.map(model -> new BoundModel(model, header, setAside.keySet()));
        plan = new TablePlan(
                bound.map(this::modelFeatures).orElseGet(this::otherColumns),
                outcome,
                options.badValue,
                weight,
                bound.map(ColumnRoles::teacher)
                        .or(() -> teacherColumn.stream()
                                .mapToObj(ColumnRoles::teacher)
                                .findFirst()));
    }

    /** What the user should know about how the model read the rows so far. */
    List<Problem> modelNotes() {
        return bound.map(BoundModel::problems).orElse(List.of());
    }

    TablePlan plan() {
        return plan;
    }

    /** The columns that are read, so that the others have no say in the decimal mark. */
    Set<Integer> used() {
        return Stream.concat(
                        plan.features().stream().map(TablePlan.Feature::column),
                        setAside.keySet().stream().filter(column -> !IGNORE.equals(setAside.get(column))))
                .collect(Collectors.toSet());
    }

    /** The same values, under the names that the table gives those columns. */
    <T> Map<String, T> byFeature(Map<String, T> values, String flag) {
        Map<String, T> renamed = new TreeMap<>();
        values.forEach((name, value) -> {
            int column = header.require(name, flag);
            if (plan.features().stream().noneMatch(feature -> feature.column() == column)) {
                throw fault(column, "is named by " + flag + ", but is no feature of the model");
            }
            if (renamed.put(header.name(column), value) != null) {
                throw fault(column, "is named twice by " + flag);
            }
        });
        return renamed;
    }

    private OptionalInt claim(Optional<String> name, String flag) {
        if (name.isEmpty()) {
            return OptionalInt.empty();
        }
        int column = header.require(name.get(), flag);
        String earlier = setAside.put(column, flag);
        if (earlier != null) {
            throw fault(column, "is named by both " + earlier + " and " + flag);
        }
        return OptionalInt.of(column);
    }

    private List<TablePlan.Feature> otherColumns() {
        return IntStream.range(0, header.size())
                .filter(column -> header.isNamed(column) && !setAside.containsKey(column))
                .mapToObj(column -> feature(column, ColumnType.INFERRED))
                .toList();
    }

    private List<TablePlan.Feature> modelFeatures(BoundModel model) {
        List<SourceFeature> inputs = model.model().features();
        return IntStream.range(0, inputs.size())
                .mapToObj(index -> {
                    int column = model.columns().get(index);
                    if (setAside.containsKey(column)) {
                        throw fault(column, "is an input of the model, so " + setAside.get(column) + " cannot name it");
                    }
                    boolean number = inputs.get(index).kind() == SourceFeature.Kind.NUMBER;
                    return feature(column, number ? ColumnType.NUMBER : ColumnType.CATEGORY);
                })
                .toList();
    }

    private TablePlan.Feature feature(int column, ColumnType type) {
        return new TablePlan.Feature(
                header.name(column), column, categorical.contains(column) ? ColumnType.CATEGORY : type);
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
                throw block.badCell(
                        row, column, "is not a probability. --teacher-col needs one from 0 to 1 in every row");
            }
            return prediction;
        };
    }

    private CompileException fault(int column, String predicate) {
        return new CompileException(
                header.table() + ": column " + Records.quote(header.name(column)) + " " + predicate);
    }
}
