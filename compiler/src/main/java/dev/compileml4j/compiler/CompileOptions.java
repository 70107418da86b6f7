package dev.compileml4j.compiler;

import static dev.compileml4j.compiler.OptionRules.finite;
import static dev.compileml4j.compiler.OptionRules.require;
import static dev.compileml4j.compiler.OptionRules.rises;
import static dev.compileml4j.compiler.OptionRules.within;

import dev.compileml4j.compiler.input.ColumnOptions;
import dev.compileml4j.compiler.learn.TreeOptions;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.SettingException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.model.design.ColumnPair;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.design.PointsScale;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.stats.binning.BinningRules;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What to compile and how. Immutable. It needs an outcome column, a model or a teacher column; all else has a default. */
public final class CompileOptions {
    private static final int MAX_TREES = 20_000;
    private static final int MAX_BANDS = 100;
    private static final int MAX_DECIMALS = 15;
    private static final int MAX_REASONS = 100;
    private static final int MAX_THREADS = 1024;
    private static final int MAX_BASE_POINTS = 10_000;
    private static final int MAX_PDO = 500;

    final ColumnOptions columns;
    final HandChoices choices;
    final Optional<Path> model;
    final ModelReading modelReading;
    final CompileMode mode;
    final Optional<OutputDirection> modelHigher;
    final TreeOptions trees;
    final boolean statesBaselineForGaps;
    final BandOptions bands;

    /** The same without a recipe's. */
    final BandOptions statedBands;

    final Optional<Path> reasons;
    final int topK;
    final CompileListener listener;

    private CompileOptions(Builder given) {
        choices = new HandChoices(given.columnRecipes, given.pairs, given.metadata, given.recipe)
                .keeping(given.only, given.ignore);
        columns = new ColumnOptions(
                given.outcomeColumn,
                given.badValue,
                given.weightColumn,
                given.teacherColumn,
                given.entityColumn,
                given.dateColumn,
                given.countColumn,
                choices.list(Setting.IGNORE, given.ignore),
                choices.list(Setting.PROHIBITED, given.prohibited),
                given.only,
                choices.categorical(given.categorical),
                choices.list(Setting.INCLUDE, given.include),
                choices.specialValues(given.specialValuesByColumn),
                given.specialValues,
                choices.monotone(given.monotone),
                choices.baseline(given.baseline),
                given.design(choices));
        model = given.model;
        modelReading = given.modelReading;
        mode = given.mode;
        modelHigher = given.modelHigher;
        trees = new TreeOptions(
                given.trees,
                given.depth,
                new BinningRules(given.rejectMissing.orElse(false), given.thresholdDecimals),
                given.seed,
                given.threads,
                given.listener::progress);
        statesBaselineForGaps = !given.rejectMissing.orElse(true);
        statedBands = given.bandOptions();
        bands = choices.bands(statedBands);
        reasons = given.reasons;
        topK = given.topK;
        listener = given.listener;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Starts from a recipe. A later call overrides it, for that column where it names columns. But ignored, prohibited,
     * included and categorical columns, and a column's special values, add to the recipe's.
     */
    public static Builder builder(Recipe recipe) {
        Builder builder = new Builder();
        recipe.steps.forEach(step -> step.accept(builder));
        builder.recipe = Optional.of(recipe);
        return builder;
    }

    /** The model file and the reason dictionary that a compilation reads, whether a recipe or a setter named them. */
    public List<Path> files() {
        return Stream.concat(model.stream(), reasons.stream()).toList();
    }

    /** Collects options. A value out of range, or options that contradict each other, throw {@link SettingException}. */
    public static final class Builder {
        private Optional<String> outcomeColumn = Optional.empty();
        private Optional<String> badValue = Optional.empty();
        private Optional<String> weightColumn = Optional.empty();
        private Optional<String> entityColumn = Optional.empty();
        private Optional<String> dateColumn = Optional.empty();
        private Optional<String> countColumn = Optional.empty();
        private ModelStyle style = ModelStyle.ACCURATE;
        private Optional<PointsScale> points = Optional.empty();
        private OptionalInt minBinRows = OptionalInt.empty();
        private OptionalDouble minBinShare = OptionalDouble.empty();
        private final Map<String, ColumnRecipe> columnRecipes = new TreeMap<>();
        private Optional<List<ColumnPair>> pairs = Optional.empty();
        private Optional<Recipe> recipe = Optional.empty();
        private Json.Obj metadata = Json.object();
        private List<String> prohibited = List.of();
        private List<String> only = List.of();
        private List<String> ignore = List.of();
        private List<String> categorical = List.of();
        private List<String> include = List.of();
        private final Map<String, List<Double>> specialValuesByColumn = new TreeMap<>();
        private List<Double> specialValues = List.of();
        private Optional<Path> model = Optional.empty();
        private ModelReading modelReading = ModelReading.AS_SAVED;
        private Optional<String> teacherColumn = Optional.empty();
        private CompileMode mode = CompileMode.AUTO;
        private Optional<OutputDirection> modelHigher = Optional.empty();
        private int trees = TreeOptions.DEFAULT_MAX_TREES;
        private int depth = 2;
        private Map<String, Integer> monotone = Map.of();
        private Map<String, Double> baseline = Map.of();
        private Optional<Boolean> rejectMissing = Optional.empty();
        private OptionalInt thresholdDecimals = OptionalInt.empty();
        private Optional<BandMethod> bandMethod = Optional.empty();
        private OptionalInt bands = OptionalInt.empty();
        private double minBandShare = 0.02;
        private List<Integer> bandEdges = List.of();
        private List<Double> bandPds = List.of();
        private List<Integer> bandPoints = List.of();
        private List<String> bandLabels = List.of();
        private Optional<Path> reasons = Optional.empty();
        private int topK = 5;
        private long seed;
        private int threads = Runtime.getRuntime().availableProcessors();
        private CompileListener listener = new CompileListener() {};

        private Builder() {}

        /** The column that says whether each row turned out good or bad. Rows without an outcome are left out. */
        public Builder outcomeColumn(String column) {
            this.outcomeColumn = Optional.of(column);
            return this;
        }

        /** The outcome that is bad. Not needed for 0/1, true/false, yes/no or good/bad. */
        public Builder badValue(String value) {
            this.badValue = Optional.of(value);
            return this;
        }

        /** The column of sample weights. Only their ratios matter. */
        public Builder weightColumn(String column) {
            this.weightColumn = Optional.of(column);
            return this;
        }

        /** The column that names each row's customer, so that a customer's rows stay in one fold. */
        public Builder entityColumn(String column) {
            this.entityColumn = Optional.of(column);
            return this;
        }

        /** The column of dates, whose latest period gives an out-of-time figure. */
        public Builder dateColumn(String column) {
            this.dateColumn = Optional.of(column);
            return this;
        }

        /** The column that says how many cases each row stands for. */
        public Builder countColumn(String column) {
            this.countColumn = Optional.of(column);
            return this;
        }

        /** {@code ACCURATE} by default. */
        public Builder style(ModelStyle style) {
            this.style = Objects.requireNonNull(style);
            return this;
        }

        /** The points at which the odds are {@link #baseOdds}; 600 by default. Any of the three gives each decision its points. */
        public Builder basePoints(int base) {
            PointsScale scale = points.orElse(PointsScale.DEFAULT);
            points = Optional.of(new PointsScale(
                    within(Setting.BASE_POINTS, base, -MAX_BASE_POINTS, MAX_BASE_POINTS), scale.odds(), scale.pdo()));
            return this;
        }

        /** The odds of good to bad at {@link #basePoints}; 50 by default. */
        public Builder baseOdds(double odds) {
            require(odds >= 1e-3 && odds <= 1e6, Setting.BASE_ODDS, "must lie between 0.001 and 1000000");
            PointsScale scale = points.orElse(PointsScale.DEFAULT);
            points = Optional.of(new PointsScale(scale.base(), odds, scale.pdo()));
            return this;
        }

        /** The points that double the odds; 20 by default. */
        public Builder pdo(double pdo) {
            require(pdo >= 1 && pdo <= MAX_PDO, Setting.PDO, "must lie between 1 and " + MAX_PDO);
            PointsScale scale = points.orElse(PointsScale.DEFAULT);
            points = Optional.of(new PointsScale(scale.base(), scale.odds(), pdo));
            return this;
        }

        /** The fewest rows on which a bin or a grid's cell may rest. */
        public Builder minBinRows(int rows) {
            require(rows >= 1, Setting.MIN_BIN_ROWS, "must be at least 1");
            this.minBinRows = OptionalInt.of(rows);
            return this;
        }

        /** The same, as a share of the rows. If both are given, the larger counts. */
        public Builder minBinShare(double share) {
            require(share >= 0 && share <= 0.5, Setting.MIN_BIN_SHARE, "must lie between 0 and 0.5");
            this.minBinShare = OptionalDouble.of(share);
            return this;
        }

        /** What is set by hand for one column. {@link #monotone} and {@link #baseline} override it. */
        public Builder column(String name, ColumnRecipe choices) {
            columnRecipes.put(name, Objects.requireNonNull(choices));
            return this;
        }

        /** The only pairs that may interact, each as its two columns. By default they are searched for. */
        public Builder pairs(List<List<String>> allowed) {
            Set<Set<String>> seen = new HashSet<>();
            for (List<String> pair : allowed) {
                require(
                        pair.size() == 2 && !pair.get(0).equals(pair.get(1)),
                        Sentence.of("pairs needs two different columns in each pair, but has " + Records.quote(pair)));
                require(seen.add(Set.copyOf(pair)), Sentence.of("pairs has this pair twice: " + Records.quote(pair)));
            }
            this.pairs = Optional.of(allowed.stream()
                    .map(pair -> new ColumnPair(pair.get(0), pair.get(1)))
                    .toList());
            return this;
        }

        /** Adds your own notes, such as an owner or a ticket. The artifact holds them, under its hash. */
        public Builder metadata(Map<String, String> notes) {
            new TreeMap<>(notes).forEach((key, text) -> metadata = metadata.with(key, Objects.requireNonNull(text)));
            return this;
        }

        /** Columns that must never be inputs, such as a protected class. */
        public Builder prohibited(List<String> columns) {
            this.prohibited = List.copyOf(columns);
            return this;
        }

        /** The only columns that may be inputs. By default any may. */
        public Builder only(List<String> columns) {
            this.only = List.copyOf(columns);
            return this;
        }

        /** Columns that are no features, such as identifiers. */
        public Builder ignore(List<String> columns) {
            this.ignore = List.copyOf(columns);
            return this;
        }

        /** Columns that hold categories although they look numeric. Text columns need no mention. */
        public Builder categorical(List<String> columns) {
            this.categorical = List.copyOf(columns);
            return this;
        }

        /** Columns to use although they look like dates or identifiers. */
        public Builder include(List<String> columns) {
            this.include = List.copyOf(columns);
            return this;
        }

        /** Adds codes such as -9 that are no quantities in this numeric column. */
        public Builder specialValues(String column, List<Double> values) {
            require(
                    !column.isBlank() && !values.isEmpty(),
                    Setting.SPECIAL_VALUES,
                    "needs a column's name, and at least one value for it");
            specialValuesByColumn.merge(
                    column,
                    codes(values),
                    (earlier, more) ->
                            codes(Stream.concat(earlier.stream(), more.stream()).toList()));
            return this;
        }

        /**
         * Codes for each numeric column in which they could not be a quantity, such as -9 among counts. Where that is in
         * doubt, the table is refused, and the column must be {@linkplain #specialValues(String, List) named}.
         */
        public Builder specialValues(List<Double> values) {
            this.specialValues = codes(values);
            return this;
        }

        private static List<Double> codes(List<Double> values) {
            return values.stream()
                    .map(value -> finite(Setting.SPECIAL_VALUES, value))
                    .sorted()
                    .distinct()
                    .toList();
        }

        /** A model saved by XGBoost, LightGBM, CatBoost or InterpretML, or as ONNX or PMML. */
        public Builder model(Path file) {
            this.model = Optional.of(file);
            return this;
        }

        /** What the {@link #model}'s file does not say. What it states overrides an earlier call, and the rest stays. */
        public Builder modelReading(ModelReading reading) {
            this.modelReading = modelReading.overriddenBy(reading);
            return this;
        }

        /** A column with another model's probabilities of a bad outcome, to be distilled. */
        public Builder teacherColumn(String column) {
            this.teacherColumn = Optional.of(column);
            return this;
        }

        /** What to do with the {@link #model}; {@code AUTO} by default. */
        public Builder mode(CompileMode mode) {
            this.mode = Objects.requireNonNull(mode);
            return this;
        }

        /** What a higher output of the {@link #model} means, if it is a regressor. By default the outcomes must show it. */
        public Builder modelHigher(OutputDirection direction) {
            this.modelHigher = Optional.of(direction);
            return this;
        }

        /** The most trees that a trained model may have; 2,000 by default. */
        public Builder trees(int most) {
            this.trees = within(Setting.TREES, most, 1, MAX_TREES);
            return this;
        }

        /** 1 for main effects only, or 2, the default, to add pairs. Deeper trees are not explained exactly. */
        public Builder depth(int depth) {
            this.depth = within(Setting.DEPTH, depth, 1, TreeOptions.MAX_DEPTH);
            return this;
        }

        /** By numeric column: +1 if risk may not fall as it rises, -1 if risk may not rise, 0 if it is free. */
        public Builder monotone(Map<String, Integer> directions) {
            directions.forEach((column, sign) -> require(
                    sign >= -1 && sign <= 1,
                    Setting.MONOTONE,
                    "takes -1, 0 or +1, but has " + sign + " for " + Records.quote(column)));
            this.monotone = Collections.unmodifiableMap(new TreeMap<>(directions));
            return this;
        }

        /** By numeric column, the reference of explanations and the stand-in for gaps, in place of the median. */
        public Builder baseline(Map<String, Double> values) {
            values.forEach((column, value) -> require(
                    Double.isFinite(value),
                    Setting.BASELINE,
                    "takes finite numbers only, but has " + value + " for " + Records.quote(column)));
            this.baseline = Collections.unmodifiableMap(new TreeMap<>(values));
            return this;
        }

        /**
         * Whether the artifact refuses a row with a missing value, instead of giving it the baseline. Unless this is
         * stated, one that learns from a teacher's column refuses a gap in an input that the table has none in.
         */
        public Builder rejectMissing(boolean reject) {
            this.rejectMissing = Optional.of(reject);
            return this;
        }

        /** The most decimals that a threshold may have, for targets with decimal arithmetic. */
        public Builder thresholdDecimals(int decimals) {
            this.thresholdDecimals = OptionalInt.of(within(Setting.THRESHOLD_DECIMALS, decimals, 0, MAX_DECIMALS));
            return this;
        }

        /** How bands are found: by default {@code MONOTONE}, or {@code QUANTILE} when there are no outcomes. */
        public Builder bandMethod(BandMethod method) {
            this.bandMethod = Optional.of(method);
            return this;
        }

        /** The most bands; by default 10, or as many as there are {@link #bandLabels}. */
        public Builder bands(int most) {
            this.bands = OptionalInt.of(within(Setting.BANDS, most, 1, MAX_BANDS));
            return this;
        }

        /** The least share of the rows in a semantic or governance band; 0.02 by default. */
        public Builder minBandShare(double share) {
            require(share >= 0 && share <= 0.5, Setting.MIN_BAND_SHARE, "must lie between 0 and 0.5");
            this.minBandShare = share;
            return this;
        }

        /** Your own bands: the rising scores, from 0 to 1,000, at which each band after the first begins. */
        public Builder bandEdges(List<Integer> points) {
            require(rises(points, 0, Integer.MAX_VALUE), Setting.BAND_EDGES, "must rise, and not lie below 0");
            this.bandEdges = List.copyOf(points);
            return this;
        }

        /** Your own bands, as a master scale: the rising PDs at which each band after the first begins. */
        public Builder bandPds(List<Double> pds) {
            require(rises(pds, 0, 1), Setting.BAND_PDS, "must rise, and lie between 0 and 1");
            this.bandPds = List.copyOf(pds);
            return this;
        }

        /** Your own bands, for a model with points: the fewest points of each band but the riskiest, in any order. */
        public Builder bandPoints(List<Integer> fewest) {
            require(Set.copyOf(fewest).size() == fewest.size(), Setting.BAND_POINTS, "must differ from each other");
            this.bandPoints = fewest.stream().sorted(Comparator.reverseOrder()).toList();
            return this;
        }

        /** The bands' names, from the safest; G01, G02 and so on by default. */
        public Builder bandLabels(List<String> labels) {
            require(
                    labels.stream().noneMatch(String::isBlank)
                            && Set.copyOf(labels).size() == labels.size(),
                    Setting.BAND_LABELS,
                    "must differ from each other, and none may be blank");
            require(labels.size() <= MAX_BANDS, Setting.BAND_LABELS, "may name at most " + MAX_BANDS + " bands");
            this.bandLabels = List.copyOf(labels);
            return this;
        }

        /** A JSON reason dictionary, keyed by column or feature name. */
        public Builder reasons(Path file) {
            this.reasons = Optional.of(file);
            return this;
        }

        /** How many reasons a decision gives in each direction; 5 by default. */
        public Builder topK(int reasons) {
            this.topK = within(Setting.TOP_K, reasons, 1, MAX_REASONS);
            return this;
        }

        /** The seed of the training folds; 0 by default. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** How many threads train; all cores by default. The artifact does not depend on it. */
        public Builder threads(int threads) {
            this.threads = within(Setting.THREADS, threads, 1, MAX_THREADS);
            return this;
        }

        /** Who hears of progress, and of warnings as they arise. */
        public Builder listener(CompileListener listener) {
            this.listener = Objects.requireNonNull(listener);
            return this;
        }

        void notes(Json.Obj nested) {
            metadata = nested;
        }

        BandOptions bandOptions() {
            return new BandOptions(bandMethod, bands, minBandShare, bandEdges, bandPds, bandPoints, bandLabels);
        }

        CompileOptions unchecked() {
            return new CompileOptions(this);
        }

        private ModelDesign design(HandChoices choices) {
            boolean scorecard = style == ModelStyle.SCORECARD;
            Optional<PointsScale> scale =
                    scorecard || choices.fixesPoints() ? points.or(() -> Optional.of(PointsScale.DEFAULT)) : points;
            return new ModelDesign(scorecard, scale, choices.designs(), choices.pairs(), minBinRows, minBinShare);
        }

        /**
         * Checks that the options fit together.
         *
         * @throws CompileException in place of a {@link SettingException}, if a line of a recipe is at fault
         */
        public CompileOptions build() {
            CompileOptions options = unchecked();
            OptionRules.check(options);
            return options;
        }
    }
}
