package dev.compileml4j.export.onnx;

import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.PolicyRules;
import java.util.List;
import java.util.stream.Stream;

/** From a raw score to the latent, the band, the probability of default, the points and the action. */
final class GradeNodes {
    private final ArtifactContent content;
    private final GraphWriter graph;
    private final Tensor latentMicro;
    final Tensor latentInt;
    final Tensor pdPpm;

    GradeNodes(ArtifactContent content, Tensor rawMicro) {
        this.content = content;
        this.graph = rawMicro.graph();
        this.latentMicro = rawMicro.onlyIf(rawMicro.above(0), 0)
                .atMost(graph.integers(content.model().microScale()));
        this.latentInt = latentMicro.overRounded(graph.integers(content.ratio()));
        this.pdPpm = calibrated(content.calibrationOrIdentity());
    }

    /** The stretch before the first knot and the one after the last are flat, as is every stretch of a step table. */
    private Tensor calibrated(Calibration table) {
        List<Long> micro = table.fMicro();
        List<Long> ppm = table.pdPpm();
        long[] fromMicro = new long[micro.size() + 1];
        long[] fromPpm = new long[fromMicro.length];
        long[] risePpm = new long[fromMicro.length];
        long[] widthMicro = new long[fromMicro.length];
        for (int stretch = 0; stretch < fromMicro.length; stretch++) {
            int knot = Math.max(stretch - 1, 0);
            boolean flat = stretch == 0 || stretch == micro.size() || table.mode() == Calibration.Mode.STEP;
            fromMicro[stretch] = micro.get(knot);
            fromPpm[stretch] = ppm.get(knot);
            risePpm[stretch] = flat ? 0 : ppm.get(stretch) - ppm.get(knot);
            widthMicro[stretch] = flat ? 1 : micro.get(stretch) - micro.get(knot);
        }
        Tensor stretch = BinSearch.edgesReached(latentMicro, micro);
        return latentMicro
                .minus(graph.integers(fromMicro).at(stretch))
                .times(graph.integers(risePpm).at(stretch))
                .overRounded(graph.integers(widthMicro).at(stretch))
                .plus(graph.integers(fromPpm).at(stretch));
    }

    Tensor pd() {
        return pdPpm.asReal().over(graph.reals(Calibration.PPM));
    }

    Tensor band() {
        return graph.texts(content.bands().labels())
                .at(BinSearch.edgesReached(latentInt, content.bands().cutoffsInt()));
    }

    Tensor points() {
        return graph.integers(content.points().orElseThrow().offset()).minus(latentInt);
    }

    Tensor action() {
        PolicyRules policy = content.policy().orElseThrow();
        List<String> actions = Stream.of(Action.APPROVE, Action.REFER, Action.DECLINE)
                .map(Action::spelling)
                .toList();
        return graph.texts(actions).at(BinSearch.edgesReached(latentInt, List.of(policy.referFrom(), policy.cutoff())));
    }
}
