package dev.compileml4j.compiler;

import dev.compileml4j.compiler.problems.CompileRefusal;
import dev.compileml4j.compiler.recipe.RecipeLines;
import dev.compileml4j.compiler.recipe.RecipeLines.Place;
import dev.compileml4j.compiler.yaml.YamlDocument;
import dev.compileml4j.compiler.yaml.YamlField;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.stated.ModelReadingJson;
import dev.compileml4j.model.design.PointsScale;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The keys of a recipe. Each goes through the options' own builder, so that one set of rules checks both. */
final class RecipeReader {
    private final Path file;
    private final CompileOptions.Builder checked = CompileOptions.builder();
    private final List<Consumer<CompileOptions.Builder>> steps = new ArrayList<>();
    private final Map<Setting, List<String>> lists = new EnumMap<>(Setting.class);
    private final List<Place> places = new ArrayList<>();

    private RecipeReader(Path file) {
        this.file = file;
    }

    static Recipe read(String text, Path file) {
        RecipeReader reader = new RecipeReader(file);
        YamlDocument document = new YamlDocument(file.toString());
        document.read(text, root -> root.keys(reader.keys()));
        Recipe recipe = new Recipe(
                reader.steps,
                reader.lists,
                reader.checked.bandOptions(),
                new RecipeLines(file.toString(), reader.places),
                document.digest());
        List<Problem> mistakes = new ArrayList<>(document.mistakes());
        // A key that could not be read would otherwise be blamed again for being absent.
        Set<OptionalLong> unread = mistakes.stream().map(Problem::line).collect(Collectors.toSet());
        Set<String> spoilt = reader.places.stream()
                .filter(place -> unread.contains(OptionalLong.of(place.line())))
                .map(Place::column)
                .collect(Collectors.toSet());
        DesignRules.ofRecipe(reader.checked.unchecked(), recipe.lines).stream()
                .filter(fault -> !spoilt.contains(fault.column().orElse("")))
                .forEach(mistakes::add);
        if (!mistakes.isEmpty()) {
            mistakes.sort(Comparator.comparingLong(mistake -> mistake.line().orElse(0)));
            throw new CompileRefusal(mistakes);
        }
        return recipe;
    }

    private Map<String, Consumer<YamlField>> keys() {
        Map<String, Consumer<YamlField>> keys = new HashMap<>();
        keys.put("outcome", this::outcome);
        keys.put("weight", column(Setting.WEIGHT_COLUMN, CompileOptions.Builder::weightColumn));
        keys.put("count", column(Setting.COUNT_COLUMN, CompileOptions.Builder::countColumn));
        keys.put("entity", column(Setting.ENTITY_COLUMN, CompileOptions.Builder::entityColumn));
        keys.put("date", column(Setting.DATE_COLUMN, CompileOptions.Builder::dateColumn));
        keys.put("teacher", column(Setting.TEACHER_COLUMN, CompileOptions.Builder::teacherColumn));
        keys.put("model", option(Setting.MODEL, this::beside, CompileOptions.Builder::model));
        keys.put(
                ModelReadingJson.KEY,
                option(Setting.MODEL_READING, ModelReadingKeys::read, CompileOptions.Builder::modelReading));
        keys.put(
                "mode", option(Setting.MODE, field -> field.constant(CompileMode.class), CompileOptions.Builder::mode));
        keys.put(
                "model_higher",
                option(
                        Setting.MODEL_HIGHER,
                        field -> field.constant(OutputDirection.class),
                        CompileOptions.Builder::modelHigher));
        keys.put(
                "style",
                option(Setting.STYLE, field -> field.constant(ModelStyle.class), CompileOptions.Builder::style));
        keys.put("points", this::points);
        keys.put("ignore", list(Setting.IGNORE, CompileOptions.Builder::ignore));
        keys.put("prohibited", list(Setting.PROHIBITED, CompileOptions.Builder::prohibited));
        keys.put("include", list(Setting.INCLUDE, CompileOptions.Builder::include));
        keys.put("categorical", list(Setting.CATEGORICAL, CompileOptions.Builder::categorical));
        keys.put("only", this::only);
        keys.put(
                "special_values",
                option(
                        Setting.SPECIAL_VALUES,
                        field -> field.list(YamlField::number),
                        CompileOptions.Builder::specialValues));
        keys.put("pairs", this::pairs);
        keys.put("min_bin_rows", option(Setting.MIN_BIN_ROWS, YamlField::integer, CompileOptions.Builder::minBinRows));
        keys.put(
                "min_bin_share", option(Setting.MIN_BIN_SHARE, YamlField::number, CompileOptions.Builder::minBinShare));
        keys.put("depth", option(Setting.DEPTH, YamlField::integer, CompileOptions.Builder::depth));
        keys.put("trees", option(Setting.TREES, YamlField::integer, CompileOptions.Builder::trees));
        keys.put("seed", field -> set(field.wideInteger(), CompileOptions.Builder::seed));
        keys.put(
                "missing_policy",
                option(
                        Setting.REJECT_MISSING,
                        field -> field.constant(MissingPolicy.class) == MissingPolicy.REJECT,
                        CompileOptions.Builder::rejectMissing));
        keys.put(
                "threshold_decimals",
                option(Setting.THRESHOLD_DECIMALS, YamlField::integer, CompileOptions.Builder::thresholdDecimals));
        keys.put("bands", this::bands);
        keys.put("reasons", option(Setting.REASONS, this::beside, CompileOptions.Builder::reasons));
        keys.put("top_k", option(Setting.TOP_K, YamlField::integer, CompileOptions.Builder::topK));
        keys.put("metadata", field -> set(notes(field), CompileOptions.Builder::notes));
        keys.put("columns", field -> field.entries(this::columnRecipe));
        return keys;
    }

    private void outcome(YamlField outcome) {
        Consumer<YamlField> column = column(Setting.OUTCOME_COLUMN, CompileOptions.Builder::outcomeColumn);
        if (outcome.isMapping()) {
            outcome.keys(Map.of(
                    "column",
                    field -> {
                        places.add(new Place(Setting.OUTCOME_COLUMN, field.text(), "outcome", field.line()));
                        column.accept(field);
                    },
                    "bad",
                    option(Setting.BAD_VALUE, YamlField::text, CompileOptions.Builder::badValue)));
        } else {
            column.accept(outcome);
        }
    }

    private void points(YamlField scale) {
        set(PointsScale.DEFAULT.base(), CompileOptions.Builder::basePoints);
        scale.keys(Map.of(
                "base", option(Setting.BASE_POINTS, YamlField::integer, CompileOptions.Builder::basePoints),
                "odds", option(Setting.BASE_ODDS, YamlField::number, CompileOptions.Builder::baseOdds),
                "pdo", option(Setting.PDO, YamlField::number, CompileOptions.Builder::pdo)));
    }

    private void only(YamlField only) {
        List<String> names = names(Setting.ONLY, only);
        if (names.isEmpty()) {
            throw only.mistake("only needs at least one column. Remove it to allow them all");
        }
        set(names, CompileOptions.Builder::only);
    }

    private void pairs(YamlField pairs) {
        if (pairs.is("auto")) {
            return;
        }
        String example = "auto, [] or pairs such as [[income, term]]";
        if (!pairs.isList()) {
            throw pairs.expected(example);
        }
        List<List<String>> allowed = pairs.list(pair -> {
            if (!pair.isList()) {
                throw pair.expected(example);
            }
            return pair.list(member -> {
                places.add(new Place(Setting.RECIPE, member.text(), "pairs", member.line()));
                return member.text();
            });
        });
        set(allowed, CompileOptions.Builder::pairs);
    }

    private void bands(YamlField bands) {
        Consumer<YamlField> most = band(Setting.BANDS, YamlField::integer, CompileOptions.Builder::bands);
        if (bands.isNumber()) {
            most.accept(bands);
            return;
        }
        bands.keys(Map.of(
                "most",
                most,
                "method",
                band(
                        Setting.BAND_METHOD,
                        field -> field.constant(BandMethod.class),
                        CompileOptions.Builder::bandMethod),
                "min_share",
                option(Setting.MIN_BAND_SHARE, YamlField::number, CompileOptions.Builder::minBandShare),
                "edges",
                band(Setting.BAND_EDGES, field -> field.list(YamlField::integer), CompileOptions.Builder::bandEdges),
                "pds",
                band(Setting.BAND_PDS, field -> field.list(YamlField::number), CompileOptions.Builder::bandPds),
                "points",
                band(Setting.BAND_POINTS, field -> field.list(YamlField::integer), CompileOptions.Builder::bandPoints),
                "labels",
                band(Setting.BAND_LABELS, field -> field.list(YamlField::text), CompileOptions.Builder::bandLabels)));
    }

    private void columnRecipe(String name, YamlField column) {
        places.add(new Place(Setting.RECIPE, name, "columns", column.line()));
        ColumnRecipe recipe = new ColumnRecipeReader(name, places::add).read(column);
        set(recipe, (options, given) -> options.column(name, given));
    }

    private static Json.Obj notes(YamlField mapping) {
        Map<String, Json> notes = new TreeMap<>();
        mapping.entries((key, value) -> notes.put(key, note(value)));
        return new Json.Obj(notes);
    }

    /** Every value stays text, so that the version 1.10 is not turned into 1.1. */
    private static Json note(YamlField value) {
        if (value.isList()) {
            return new Json.Array(value.list(RecipeReader::note));
        }
        return value.isMapping() ? notes(value) : Json.of(value.text());
    }

    private Path beside(YamlField name) {
        try {
            return file.resolveSibling(name.text());
        } catch (InvalidPathException e) {
            throw name.expected("the path of a file");
        }
    }

    private Consumer<YamlField> column(Setting setting, BiConsumer<CompileOptions.Builder, String> setter) {
        return field -> {
            places.add(new Place(setting, field.text(), field.name(), field.line()));
            set(field.text(), setter);
        };
    }

    private Consumer<YamlField> list(Setting setting, BiConsumer<CompileOptions.Builder, List<String>> setter) {
        return field -> {
            List<String> names = names(setting, field);
            setter.accept(checked, names);
            lists.put(setting, names);
        };
    }

    private List<String> names(Setting setting, YamlField field) {
        Map<String, Integer> lines = field.names();
        lines.forEach((name, line) -> places.add(new Place(setting, name, field.name(), line)));
        return List.copyOf(lines.keySet());
    }

    private <T> Consumer<YamlField> option(
            Setting setting, Function<YamlField, T> value, BiConsumer<CompileOptions.Builder, T> setter) {
        return field -> {
            places.add(new Place(setting, "", field.name(), field.line()));
            set(value.apply(field), setter);
        };
    }

    private <T> Consumer<YamlField> band(
            Setting setting, Function<YamlField, T> value, BiConsumer<CompileOptions.Builder, T> setter) {
        return field -> {
            places.add(new Place(setting, "", field.name(), field.line()));
            setter.accept(checked, value.apply(field));
        };
    }

    private <T> void set(T value, BiConsumer<CompileOptions.Builder, T> setter) {
        setter.accept(checked, value);
        steps.add(options -> setter.accept(options, value));
    }
}
