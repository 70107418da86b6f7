package dev.compileml4j.formats.lightgbm;

import dev.compileml4j.formats.ModelReading;
import dev.compileml4j.formats.read.CandidateFile;
import dev.compileml4j.formats.read.JsonModel;
import dev.compileml4j.formats.read.MeteredStream;
import dev.compileml4j.formats.read.ModelFormat;
import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelRefusal;
import dev.compileml4j.formats.source.SourceFeature;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.formats.source.SourceTree;
import dev.compileml4j.formats.source.ValueSet;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** LightGBM's text model: a header, the trees, the parameters, and from Python a last line of category labels. */
public final class LightGbmImporter {
    public static final ModelFormat FORMAT = new ModelFormat(
            "LightGBM text",
            file -> file.startsWith(CandidateFile.TEXT_START + "tree[\\r\\n]"),
            file -> new LightGbmImporter(file.content()).model(file.reading()));

    private static final String END_OF_TREES = "end of trees";
    private static final String OLD_END_OF_TREES = "feature importances:";
    private static final String PARAMETERS = "parameters:";
    private static final String END_OF_PARAMETERS = "end of parameters";
    private static final String CATEGORICAL = "[categorical_feature:";
    private static final String LABELS = "pandas_categorical:";

    private final ModelBuilder builder = new ModelBuilder(FORMAT.name());
    private final MeteredStream meter;
    private final BufferedReader lines;
    private String line = "";

    private LightGbmImporter(InputStream in) {
        meter = new MeteredStream(in);
        lines = new BufferedReader(new InputStreamReader(meter, StandardCharsets.UTF_8.newDecoder()));
    }

    private SourceModel model(ModelReading reading) throws IOException {
        LightGbmSection header = section("the header");
        String objective = header.has("objective") ? header.text("objective").strip() : "custom";
        List<String> words = List.of(objective.split(" ", -1));
        int classes = header.integer("num_class");
        // A softmax of two classes is the logistic function of their difference.
        boolean softmax = classes == 2 && words.get(0).equals("multiclass");
        if (classes != 1 && !softmax) {
            throw ModelRefusal.wrongCount(classes, "classes");
        }
        if (!header.has("version") && (header.has("sigmoid") || !header.has("feature_infos"))) {
            throw LightGbmTree.tooOld();
        }
        Link link = softmax ? Link.LOGIT : link(words, reading);
        LightGbmFeatures features = new LightGbmFeatures(header);
        List<SourceTree> trees = trees(header);
        double weight = sigmoidScale(words) * (header.has("average_output") ? (double) classes / trees.size() : 1);
        for (int index = 0; index < trees.size(); index++) {
            builder.add(trees.get(index), softmax && index % 2 == 0 ? -weight : weight);
        }
        if (header.has("monotone_constraints") && !softmax) {
            builder.declareMonotone(
                    header.numbers("monotone_constraints").integers().boxed().toList());
        }
        String categorical = declaredCategorical(header);
        String last = line.startsWith(LABELS) ? line : nextLine();
        List<SourceFeature> inputs = features.list(
                categorical, last == null ? List.of() : labelLists(last), reading.pandasCategories(), builder);
        if (last == null && inputs.stream().anyMatch(input -> input.kind() == SourceFeature.Kind.CODE)) {
            builder.note("The file has no last line of pandas_categorical, so its categories are read as LightGBM's own"
                    + " codes. Python always writes that line: if it saved this model, the file is cut short.");
        }
        SourceModel saved = builder.build(inputs, features.naming(), 0, link);
        // Python turns an unseen label into a gap. That differs from an unlisted code only in an ordered category.
        Predicate<SourceFeature> ordered = input -> input.isLabelled() && features.isRange(input.name());
        return inputs.stream().noneMatch(ordered)
                ? saved
                : saved.treatingAsMissing(
                        input -> ordered.test(input) ? ValueSet.of(SourceFeature.UNSEEN) : ValueSet.NONE);
    }

    private static Link link(List<String> objective, ModelReading reading) {
        return switch (objective.get(0)) {
            case "binary", "cross_entropy", "xentropy" -> Link.LOGIT;
            case "regression", "regression_l1", "fair", "quantile", "mape" ->
                objective.contains("sqrt") ? Link.SIGNED_SQUARE : Link.IDENTITY;
            case "huber" -> Link.IDENTITY;
            default -> ModelRefusal.requireStatedLink(objective.get(0), reading);
        };
    }

    private static double sigmoidScale(List<String> objective) {
        if (!objective.get(0).equals("binary")) {
            return 1;
        }
        String scale = objective.get(objective.size() - 1).replace("sigmoid:", "");
        return LightGbmSection.numbers("the objective's sigmoid", scale).number(0);
    }

    private List<SourceTree> trees(LightGbmSection header) throws IOException {
        List<SourceTree> trees = new ArrayList<>();
        while (!endsTrees()) {
            String expected = "Tree=" + trees.size();
            if (!line.equals(expected)) {
                throw ModelRefusal.corrupt(ModelRefusal.quote(line) + " stands where " + expected + " belongs");
            }
            trees.add(LightGbmTree.read(section(expected), builder));
        }
        // The sizes go stale when line endings change, but their count does not.
        if (header.has("tree_sizes")) {
            header.numbers("tree_sizes").ofSize(trees.size());
        }
        return trees;
    }

    private boolean endsTrees() {
        return line.equals(END_OF_TREES) || line.equals(OLD_END_OF_TREES);
    }

    /** Reads up to and including the line that starts the next tree, or ends them. */
    private LightGbmSection section(String name) throws IOException {
        LightGbmSection section = new LightGbmSection(name);
        for (advance(END_OF_TREES); !line.startsWith("Tree=") && !endsTrees(); advance(END_OF_TREES)) {
            section.add(line);
        }
        return section;
    }

    /** Reads to the end of the parameters. Early versions saved none, nor do later ones for a model that had none. */
    private String declaredCategorical(LightGbmSection header) throws IOException {
        boolean early = !header.has("version") || header.text("version").equals("v2");
        while (!line.equals(PARAMETERS)) {
            String next = nextLine();
            if (next == null && !early) {
                throw ModelRefusal.corrupt("it stops before the line '" + PARAMETERS + "'");
            }
            line = next == null ? "" : next;
            if (next == null || line.startsWith(LABELS)) {
                return "";
            }
        }
        String declared = "";
        for (; !line.equals(END_OF_PARAMETERS); advance(END_OF_PARAMETERS)) {
            if (line.startsWith(CATEGORICAL)) {
                declared = line.substring(CATEGORICAL.length()).replace("]", "").strip();
            }
        }
        return declared;
    }

    /** A model that Python loaded and saved again may have the line twice. The last counts. */
    private List<JsonField> labelLists(String first) throws IOException {
        String last = first;
        for (String next = first; next != null; next = nextLine()) {
            if (!next.startsWith(LABELS)) {
                throw ModelRefusal.corrupt("something other than pandas_categorical follows the parameters");
            }
            last = next;
        }
        JsonField lists = JsonModel.parse("pandas_categorical", last.substring(LABELS.length()));
        return lists.value() instanceof Json.Null ? List.of() : lists.items();
    }

    private void advance(String awaited) throws IOException {
        String next = nextLine();
        if (next == null) {
            throw ModelRefusal.corrupt("it stops before the line '" + awaited + "'");
        }
        line = next;
    }

    private @Nullable String nextLine() throws IOException {
        String next;
        do {
            meter.startToken();
            next = lines.readLine();
        } while (next != null && next.isBlank());
        return next;
    }
}
