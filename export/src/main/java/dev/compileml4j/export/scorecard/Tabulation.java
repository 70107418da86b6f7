package dev.compileml4j.export.scorecard;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportRefusal;
import dev.compileml4j.export.scorecard.Scorecard.FeaturePoints;
import dev.compileml4j.export.scorecard.Scorecard.PairPoints;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a scorecard from the tables that the runtime scores with. */
final class Tabulation {
    private static final long MAX_GRID_CELLS = 1_000_000;

    private final ArtifactContent content;
    private final ModelTables tables;
    private final Input[] inputOfFeature;

    Tabulation(ArtifactContent content) {
        if (!content.model().exactAttribution()) {
            throw new ExportRefusal(
                    ScorecardRefusal.SCORECARD_NOT_EXACT,
                    Sentence.of("the artifact has trees of depth "
                                    + content.model().depth() + ", which tables of one"
                                    + " or two features cannot add up to. Compile it again with ")
                            .then(Setting.DEPTH, "2"));
        }
        this.content = content;
        this.tables = ModelTables.of(content);
        this.inputOfFeature = new Input[content.features().count()];
        for (Input input : content.features().inputs()) {
            inputOfFeature[input.feature()] = input;
            input.flags().forEach(flag -> inputOfFeature[flag] = input);
        }
    }

    Scorecard scorecard(String artifactHash) {
        long cells = tables.pairs().stream().mapToLong(PairTable::cellCount).sum();
        if (cells > MAX_GRID_CELLS) {
            throw new ExportRefusal(
                    ScorecardRefusal.SCORECARD_TOO_LARGE,
                    "the pair grids would have " + cells + " cells, and the most is " + MAX_GRID_CELLS
                            + ". Compile the artifact again with fewer trees");
        }
        return new Scorecard(
                artifactHash,
                content.ratio(),
                tables.baseMicro(),
                IntStream.range(0, inputOfFeature.length).mapToObj(this::table).toList(),
                tables.pairs().stream().map(this::grid).toList());
    }

    private FeaturePoints table(int feature) {
        long[] effects = tables.features().get(feature).effectsMicro();
        // A threshold that matters only in a pair would split a row into two with the same points.
        int[] cuts = IntStream.range(0, effects.length - 1)
                .filter(cut -> effects[cut] != effects[cut + 1])
                .toArray();
        AxisLayout layout = layout(feature, cuts);
        List<Long> rawMicro = layout.intervals().stream()
                .map(interval -> effects[interval == 0 ? 0 : cuts[interval - 1] + 1])
                .toList();
        return new FeaturePoints(layout.axis(), rawMicro);
    }

    private PairPoints grid(PairTable pair) {
        long[][] grid = pair.gridMicro();
        AxisLayout rows = layout(pair.first(), pair.firstCuts());
        AxisLayout columns = layout(pair.second(), pair.secondCuts());
        List<List<Long>> rawMicro = rows.intervals().stream()
                .map(row -> columns.intervals().stream()
                        .map(column -> grid[row][column])
                        .toList())
                .toList();
        return new PairPoints(rows.axis(), columns.axis(), rawMicro);
    }

    private AxisLayout layout(int feature, int[] cuts) {
        double[] thresholds = tables.features().get(feature).thresholds();
        double[] chosen = IntStream.of(cuts).mapToDouble(cut -> thresholds[cut]).toArray();
        return new AxisLayout(content.features(), inputOfFeature[feature], feature, chosen);
    }
}
