package dev.compileml4j.governance.recourse;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** What the user asks for, as it was given. {@link RecourseFinder} checks it against an artifact. Not thread-safe. */
public final class RecourseRequest {
    public static final long DEFAULT_SEARCH_LIMIT = 100_000_000;

    /** One thing that was said of one column, under the name that the user gave it. */
    private record Stated<T>(String column, T value) {}

    private final List<Stated<ChangeDirection>> directions = new ArrayList<>();
    private final List<Stated<Double>> least = new ArrayList<>();
    private final List<Stated<Double>> greatest = new ArrayList<>();
    private final List<Stated<Double>> maxChanges = new ArrayList<>();
    private final List<Stated<Double>> steps = new ArrayList<>();
    private final List<Stated<List<String>>> labels = new ArrayList<>();
    private final Map<Setting, Function<ArtifactContent, RecourseTarget>> targets = new EnumMap<>(Setting.class);
    private Optional<TableSource> referenceTable = Optional.empty();
    private long searchLimit = DEFAULT_SEARCH_LIMIT;
    private int threads = Runtime.getRuntime().availableProcessors();

    public void change(String column, ChangeDirection direction) {
        directions.add(new Stated<>(column, direction));
    }

    /** An infinity leaves that end open. */
    public void atLeast(String column, double value) {
        require(value < Double.POSITIVE_INFINITY, Setting.CHANGE_LIMIT, column, "must be a number");
        least.add(new Stated<>(column, value));
    }

    public void atMost(String column, double value) {
        require(value > Double.NEGATIVE_INFINITY, Setting.CHANGE_LIMIT, column, "must be a number");
        greatest.add(new Stated<>(column, value));
    }

    public void maxChange(String column, double amount) {
        require(amount > 0 && Double.isFinite(amount), Setting.MAX_CHANGE, column, "must be a number above 0");
        maxChanges.add(new Stated<>(column, amount));
    }

    public void step(String column, double step) {
        require(step > 0 && Double.isFinite(step), Setting.STEP, column, "must be a number above 0");
        steps.add(new Stated<>(column, step));
    }

    public void allow(String column, List<String> allowed) {
        require(!allowed.isEmpty(), Setting.ALLOW, column, "needs at least one label");
        labels.add(new Stated<>(column, List.copyOf(allowed)));
    }

    public void band(String name) {
        targets.put(Setting.BAND, content -> RecourseTarget.band(content, name));
    }

    public void cutoff(long latentInt) {
        targets.put(Setting.CUTOFF, content -> RecourseTarget.under(content, latentInt));
    }

    public void cutoffPoints(long points) {
        targets.put(Setting.CUTOFF_POINTS, content -> RecourseTarget.points(content, points));
    }

    public void referenceTable(TableSource table) {
        referenceTable = Optional.of(table);
    }

    public void searchLimit(long maxSteps) {
        if (maxSteps < 1) {
            throw new SettingException(Sentence.of(Setting.SEARCH_LIMIT).then(" must be at least 1"));
        }
        searchLimit = maxSteps;
    }

    public void threads(int count) {
        if (count < 1) {
            throw new SettingException(Sentence.of(Setting.THREADS).then(" must be at least 1"));
        }
        threads = count;
    }

    Optional<TableSource> referenceTable() {
        return referenceTable;
    }

    long searchLimit() {
        return searchLimit;
    }

    int threads() {
        return threads;
    }

    RecourseTarget target(ArtifactContent content) {
        List<Setting> given = List.copyOf(targets.keySet());
        if (given.size() > 1) {
            throw new SettingException(
                    Sentence.of("give either ").then(given.get(0)).then(" or ").then(given.get(1)));
        }
        return targets.values().stream()
                .findFirst()
                .orElse(RecourseTarget::approval)
                .apply(content);
    }

    /** In the artifact's order. A column that training saw and the model does not use is left out, with a warning. */
    List<ColumnFreedom> freedoms(ArtifactContent content, Consumer<Problem> warnings) {
        if (directions.isEmpty()) {
            throw new SettingException(
                    Sentence.of("name the columns that may change with ").then(Setting.CHANGE));
        }
        List<Input> inputs = content.features().inputs();
        Stream<String> unused = new RecordedProvenance(content.metadata())
                .unusedColumns().stream().map(UnusedColumn::name);
        Header names = Header.of(
                "the artifact",
                Stream.concat(inputs.stream().map(Input::column), unused)
                        .distinct()
                        .toList());
        NavigableMap<Integer, ChangeDirection> changeable = byColumn(directions, Setting.CHANGE, names, column -> true);
        Map<Integer, Double> lows = byColumn(least, Setting.CHANGE_LIMIT, names, changeable::containsKey);
        Map<Integer, Double> highs = byColumn(greatest, Setting.CHANGE_LIMIT, names, changeable::containsKey);
        Map<Integer, Double> reaches = byColumn(maxChanges, Setting.MAX_CHANGE, names, changeable::containsKey);
        Map<Integer, Double> grains = byColumn(steps, Setting.STEP, names, changeable::containsKey);
        Map<Integer, List<String>> allowed = byColumn(labels, Setting.ALLOW, names, changeable::containsKey);
        List<ColumnFreedom> freedoms = new ArrayList<>();
        changeable.forEach((column, direction) -> {
            if (column >= inputs.size()) {
                String name = names.name(column);
                String idle = "The model does not use " + Records.quote(name) + ", so changing it would not help.";
                warnings.accept(
                        Problem.of(RecourseCode.CHANGE_HAS_NO_EFFECT, idle).inColumn(name));
                return;
            }
            freedoms.add(suitingItsType(new ColumnFreedom(
                    inputs.get(column),
                    direction,
                    Optional.ofNullable(lows.get(column)),
                    Optional.ofNullable(highs.get(column)),
                    Optional.ofNullable(reaches.get(column)),
                    Optional.ofNullable(grains.get(column)),
                    allowed.getOrDefault(column, List.of()))));
        });
        return freedoms;
    }

    private static <T> NavigableMap<Integer, T> byColumn(
            List<Stated<T>> statements, Setting setting, Header names, IntPredicate changeable) {
        NavigableMap<Integer, T> values = new TreeMap<>();
        for (Stated<T> stated : statements) {
            int column = names.require(stated.column(), setting);
            if (!changeable.test(column)) {
                throw new SettingException(about(setting, stated.column(), "has no effect, since ")
                        .then(Setting.CHANGE)
                        .then(" does not name that column"));
            }
            T earlier = values.put(column, stated.value());
            require(
                    earlier == null || earlier.equals(stated.value()),
                    setting,
                    stated.column(),
                    "is given in two ways");
        }
        return values;
    }

    private static ColumnFreedom suitingItsType(ColumnFreedom freedom) {
        String column = freedom.input().column();
        if (freedom.input() instanceof Input.Numeric) {
            require(freedom.labels().isEmpty(), Setting.ALLOW, column, "lists labels, but the column is a number");
        } else if (freedom.direction() != ChangeDirection.ANY
                || Stream.of(freedom.least(), freedom.greatest(), freedom.maxChange(), freedom.step())
                        .anyMatch(Optional::isPresent)) {
            throw new SettingException(Sentence.of(
                            Records.quote(column)
                                    + " is a category, so it has no direction, limit or step. List the labels that it may take with ")
                    .then(Setting.ALLOW));
        }
        return freedom;
    }

    private static void require(boolean holds, Setting setting, String column, String otherwise) {
        if (!holds) {
            throw new SettingException(about(setting, column, otherwise));
        }
    }

    private static Sentence about(Setting setting, String column, String predicate) {
        return Sentence.of(setting).then(" for " + Records.quote(column) + " " + predicate);
    }
}
