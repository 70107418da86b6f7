package dev.compileml4j.governance.validate;

import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.ReasonEntry;
import dev.compileml4j.runtime.spec.Tree;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A lender whose truth is known. Six features are uniform on 0 to 1, each adds risk in steps, two of them interact, and
 * the sum is the true PD. The sound artifact is that truth; faults are planted by changing one part of it.
 */
final class KnownBook {
    static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f");
    static final int BANDS = 5;

    private static final double[] THRESHOLDS = {0.15, 0.35, 0.55, 0.75, 0.95};
    private static final long BASE_MICRO = 10_000;
    private static final long INTERACTION_MICRO = 400_000;

    List<Tree> trees = soundTrees();
    List<Long> edges = quantiles(BANDS);
    List<Integer> directions = List.of(1, 1, 1, 1, 1, 1);
    Optional<Calibration> calibration = Optional.empty();
    Map<String, ReasonEntry> reasons = new HashMap<>();
    Json.Obj metadata = Json.object()
            .with("mode", "direct")
            .with(
                    "latent_map",
                    Json.object().with("link", "identity").with("intercept", 0).with("slope", 1))
            .with("bands", Json.object().with("method", "quantile").with("counts", Json.of(new int[] {1, 1, 1, 1, 1})));

    KnownBook() {
        NAMES.forEach(
                name -> reasons.put(name, new ReasonEntry("R_" + name, name + " is high.", name + " is low.", false)));
    }

    Artifact seal() {
        List<String> labels =
                IntStream.range(1, edges.size()).mapToObj(band -> "G" + band).toList();
        List<Input> inputs = IntStream.range(0, NAMES.size())
                .mapToObj(j -> Input.plain(NAMES.get(j), j))
                .toList();
        return Artifacts.seal(new ArtifactContent(
                1000,
                new Model(1_000_000, BASE_MICRO, InputPrecision.FLOAT64, trees, directions),
                calibration,
                new Bands(edges, labels),
                new Features(NAMES, Collections.nCopies(NAMES.size(), 0.5), MissingPolicy.BASELINE, Map.of(), inputs),
                reasons,
                3,
                metadata));
    }

    static Tree stump(int feature, double threshold, long aboveMicro) {
        return new Tree(
                new int[] {feature, Tree.LEAF, Tree.LEAF},
                new double[] {threshold, 0, 0},
                new int[] {1, -1, -1},
                new int[] {2, -1, -1},
                new long[] {0, 0, aboveMicro});
    }

    private static long stepMicro(int feature) {
        return 7_300 + 3_170L * feature;
    }

    /** The stumps, and last the interaction. */
    private static List<Tree> soundTrees() {
        List<Tree> trees = new ArrayList<>();
        for (int feature = 0; feature < NAMES.size(); feature++) {
            for (double threshold : THRESHOLDS) {
                trees.add(stump(feature, threshold, stepMicro(feature)));
            }
        }
        trees.add(new Tree(
                new int[] {0, Tree.LEAF, 1, Tree.LEAF, Tree.LEAF},
                new double[] {0.55, 0, 0.55, 0, 0},
                new int[] {1, -1, 3, -1, -1},
                new int[] {2, -1, 4, -1, -1},
                new long[] {0, 0, 0, 0, INTERACTION_MICRO}));
        return trees;
    }

    static double truePd(double[] row) {
        long micro = BASE_MICRO + (row[0] > 0.55 && row[1] > 0.55 ? INTERACTION_MICRO : 0);
        for (int feature = 0; feature < row.length; feature++) {
            for (double threshold : THRESHOLDS) {
                micro += row[feature] > threshold ? stepMicro(feature) : 0;
            }
        }
        return micro / 1e6;
    }

    static double[] draw(Random random) {
        return random.ints(NAMES.size(), 0, 1000)
                .mapToDouble(value -> value / 1000.0)
                .toArray();
    }

    static List<Long> quantiles(int bands) {
        Random random = new Random(1);
        long[] scores = LongStream.generate(() -> Math.round(1000 * truePd(draw(random))))
                .limit(50_000)
                .sorted()
                .toArray();
        return IntStream.rangeClosed(0, bands)
                .mapToObj(edge -> edge == 0 ? 0 : edge == bands ? 1000 : scores[edge * scores.length / bands])
                .toList();
    }

    /** Besides the true outcome {@code bad}, {@code dip} has few bads among middling PDs, and {@code coin} is noise. */
    static Path table(Path folder, int rows) throws IOException {
        Path file = folder.resolve(rows + ".csv");
        if (Files.exists(file)) {
            return file;
        }
        List<Long> edges = quantiles(BANDS);
        Random random = new Random(rows);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(String.join(",", NAMES) + ",bad,dip,coin\n");
            for (int index = 0; index < rows; index++) {
                double[] row = draw(random);
                double pd = truePd(row);
                double luck = random.nextDouble();
                boolean fourthBand = 1000 * pd >= edges.get(3) && 1000 * pd < edges.get(4);
                for (double value : row) {
                    out.write(value + ",");
                }
                out.write((luck < pd) + "," + (luck < (fourthBand ? 0.03 : pd)) + "," + (luck < 0.5) + "\n");
            }
        }
        return file;
    }

    /** The truth as LightGBM would save it. Each step is a third of a micro unit higher, which quantizing rounds away. */
    static Path sourceModel(Path folder) throws IOException {
        return sourceModel(folder, 0.5);
    }

    /** The same, where a gap goes the way of this value. The artifact's baseline is 0.5. */
    static Path sourceModel(Path folder, double gap) throws IOException {
        StringBuilder text = new StringBuilder(
                        "tree\nversion=v4\nnum_class=1\nnum_tree_per_iteration=1\nlabel_index=0\n")
                .append("max_feature_idx=5\nobjective=regression\nfeature_names=a b c d e f\n")
                .append("feature_infos=[0:1] [0:1] [0:1] [0:1] [0:1] [0:1]\n\n");
        int index = 0;
        for (int feature = 0; feature < NAMES.size(); feature++) {
            for (double threshold : THRESHOLDS) {
                text.append("Tree=" + index++ + "\nnum_leaves=2\nnum_cat=0\nsplit_feature=" + feature + "\nthreshold="
                                + threshold)
                        .append("\ndecision_type=" + (gap <= threshold ? 10 : 8)
                                + "\nleft_child=-1\nright_child=-2\nleaf_value=0 ")
                        .append(((double) stepMicro(feature) + 0.33) / 1e6)
                        .append("\nis_linear=0\nshrinkage=1\n\n\n");
            }
        }
        text.append("Tree=" + index + "\nnum_leaves=3\nnum_cat=0\nsplit_feature=0 1\nthreshold=0.55 0.55\n")
                .append("decision_type=10 10\nleft_child=-1 -2\nright_child=1 -3\nleaf_value=0.01 0.01 0.41\n")
                .append("is_linear=0\nshrinkage=1\n\n\nend of trees\n\nparameters:\nend of parameters\n");
        return Files.writeString(folder.resolve("model.txt"), text);
    }
}
