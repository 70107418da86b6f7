package dev.compileml4j.export.scorecard;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.export.scorecard.Scorecard.FeaturePoints;
import dev.compileml4j.export.scorecard.Scorecard.PairPoints;
import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.MainEffect;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes a scorecard from an artifact's additive model. */
final class Tabulation {
    private static final long MAX_GRID_CELLS = 1_000_000;

    private final ArtifactContent content;
    private final AdditiveModel model;
    private final Map<String, Input> inputs;

    Tabulation(ArtifactContent content) {
        if (!content.model().exactAttribution()) {
            String fault = "the artifact has trees of depth " + content.model().depth()
                    + ", which tables of one or two features cannot add up to. Compile it again with ";
            throw ExportCode.SCORECARD_NOT_EXACT.refusal(Sentence.of(fault).then(Setting.DEPTH, "2"));
        }
        this.content = content;
        this.model = AdditiveModel.of(content);
        this.inputs = content.features().inputs().stream().collect(Collectors.toMap(Input::column, input -> input));
    }

    Scorecard scorecard(String artifactHash) {
        long cells = model.pairs().stream().mapToLong(PairEffect::cellCount).sum();
        if (cells > MAX_GRID_CELLS) {
            throw ExportCode.SCORECARD_TOO_LARGE.refusal("the pair grids would have " + cells
                    + " cells, and the most is " + MAX_GRID_CELLS + ". Compile the artifact again with fewer trees");
        }
        return new Scorecard(
                artifactHash,
                content.ratio(),
                (long) model.base(),
                IntStream.range(0, model.mains().size()).mapToObj(this::table).toList(),
                model.pairs().stream().map(this::grid).toList());
    }

    private FeaturePoints table(int feature) {
        MainEffect effect = model.mains().get(feature).withoutIdleCuts();
        AxisLayout layout = layout(feature, effect.cuts());
        return new FeaturePoints(
                layout.axis(),
                layout.intervals().stream().map(bin -> (long) effect.value(bin)).toList());
    }

    private PairPoints grid(PairEffect pair) {
        double[][] grid = pair.grid();
        AxisLayout rows = layout(pair.first(), pair.rowCuts());
        AxisLayout columns = layout(pair.second(), pair.columnCuts());
        List<List<Long>> rawMicro = rows.intervals().stream()
                .map(row -> columns.intervals().stream()
                        .map(column -> (long) grid[row][column])
                        .toList())
                .toList();
        return new PairPoints(rows.axis(), columns.axis(), rawMicro);
    }

    private AxisLayout layout(int feature, double[] cuts) {
        Input input =
                Objects.requireNonNull(inputs.get(model.mains().get(feature).column()));
        return new AxisLayout(content.features(), input, feature, cuts);
    }
}
