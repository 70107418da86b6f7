package dev.compileml4j.formats.lightgbm;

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
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LightGBM's text model: a header, the trees, the parameters, and from Python a last line of category labels. */
public final class LightGbmImporter {
    public static final ModelFormat FORMAT = new ModelFormat(
            "LightGBM text",
            file -> file.startsWith(CandidateFile.TEXT_START + "tree[\\r\\n]"),
            file -> new LightGbmImporter(file.content()).model());

    private static final String END_OF_TREES = "end of trees";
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

    private SourceModel model() throws IOException {
        LightGbmSection header = section("the header");
        if (header.integer("num_class") != 1) {
            throw ModelRefusal.wrongCount(header.integer("num_class"), "classes");
        }
        String objective = header.has("objective") ? header.text("objective") : "custom";
        List<String> words = List.of(objective.split(" ", -1));
        Link link = link(words);
        LightGbmFeatures features = new LightGbmFeatures(header);
        List<SourceTree> trees = trees(header);
        double weight = sigmoidScale(words) / (header.has("average_output") ? trees.size() : 1);
        trees.forEach(tree -> builder.add(tree, weight));
        if (header.has("monotone_constraints")) {
            builder.declareMonotone(
                    header.numbers("monotone_constraints").integers().boxed().toList());
        }
        String categorical = declaredCategorical();
        String last = nextLine();
        List<SourceFeature> inputs = features.list(categorical, last == null ? List.of() : labelLists(last));
        if (last == null && inputs.stream().anyMatch(input -> input.kind() == SourceFeature.Kind.CODE)) {
            builder.note("The file has no last line of pandas_categorical, so its categories are read as LightGBM's own"
                    + " codes. Python always writes that line: if it saved this model, the file is cut short.");
        }
        return builder.build(inputs, features.naming(), 0, link);
    }

    private static Link link(List<String> objective) {
        return switch (objective.get(0)) {
            case "binary", "cross_entropy" -> Link.LOGIT;
            case "regression", "regression_l1", "fair", "quantile", "mape" ->
                objective.contains("sqrt") ? Link.SIGNED_SQUARE : Link.IDENTITY;
            case "huber" -> Link.IDENTITY;
            default -> throw ModelRefusal.wrongObjective(objective.get(0));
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
        while (!line.equals(END_OF_TREES)) {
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

    /** Reads up to and including the line that starts the next tree, or ends them. */
    private LightGbmSection section(String name) throws IOException {
        LightGbmSection section = new LightGbmSection(name);
        for (advance(END_OF_TREES); !line.startsWith("Tree=") && !line.equals(END_OF_TREES); advance(END_OF_TREES)) {
            section.add(line);
        }
        return section;
    }

    private String declaredCategorical() throws IOException {
        String declared = "";
        for (; !line.equals(END_OF_PARAMETERS); advance(END_OF_PARAMETERS)) {
            if (line.startsWith(CATEGORICAL)) {
                declared = line.substring(CATEGORICAL.length()).replace("]", "").strip();
            }
        }
        return declared;
    }

    private List<JsonField> labelLists(String last) throws IOException {
        if (!last.startsWith(LABELS) || nextLine() != null) {
            throw ModelRefusal.corrupt("something other than one line of pandas_categorical follows the parameters");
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
