package dev.compileml4j.export.onnx;

import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.ReasonText;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** From exact contributions to their impacts on the display scale, and the strongest reasons on each side. */
final class ReasonNodes {
    /** The codes and impacts of one side, with a column for each rank. A rank with no reason has empty text and 0. */
    record Side(Tensor codes, Tensor impacts) {}

    private final GraphWriter graph;
    private final List<ReasonText> texts;
    private final Tensor halfMicro;
    final Tensor impacts;

    ReasonNodes(ArtifactContent content, Tensor halfMicro) {
        this.graph = halfMicro.graph();
        this.texts = content.reasonTexts();
        this.halfMicro = halfMicro;
        this.impacts = rounded(graph.integers(2 * content.ratio()));
    }

    /** Each is rounded down, and the points that the total then lacks go to the largest remainders. */
    private Tensor rounded(Tensor unit) {
        int count = texts.size();
        Tensor remainders = halfMicro.modulo(unit);
        Tensor floors = halfMicro.minus(remainders).over(unit);
        Tensor lacking = halfMicro.total(count).overRounded(unit).minus(floors.total(count));
        // The keys differ within a row, and a tie goes to the earlier feature. The bar is the best key that gets no
        // point.
        Tensor keys = remainders
                .times(count)
                .plus(LongStream.range(0, count).map(j -> count - 1 - j).toArray());
        Tensor bars = graph.beside(
                List.of(graph.topK(keys, count).values(), lacking.times(0).plus(-1)));
        return floors.plus(keys.above(bars.picking(lacking)).asInteger());
    }

    Side side(boolean adverse, int ranks) {
        int count = texts.size();
        long[] signs = texts.stream()
                .mapToLong(text -> text.suppressed() ? 0 : adverse ? 1 : -1)
                .toArray();
        GraphWriter.Ranked ranked = graph.topK(halfMicro.times(signs), Math.min(ranks, count));
        // Ranks beyond the number of features repeat the last, and are never given.
        long[] order = LongStream.range(0, ranks)
                .map(rank -> Math.min(rank, count - 1))
                .toArray();
        long[] possible =
                LongStream.range(0, ranks).map(rank -> rank < count ? 1 : 0).toArray();
        Tensor features = ranked.indices().columns(order);
        Tensor given = ranked.values().columns(order).times(possible).above(0);
        List<String> codes = Stream.concat(
                        texts.stream()
                                .map(text ->
                                        text.suppressed() ? "" : adverse ? text.adverseCode() : text.favorableCode()),
                        Stream.of(""))
                .toList();
        return new Side(
                graph.texts(codes).at(features.onlyIf(given, count)),
                impacts.picking(features).onlyIf(given, 0));
    }
}
