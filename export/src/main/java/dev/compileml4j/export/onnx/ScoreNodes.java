package dev.compileml4j.export.onnx;

import dev.compileml4j.runtime.tables.Corner;
import dev.compileml4j.runtime.tables.FeatureTable;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.runtime.tables.PairTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** From features to the raw score and each feature's exact contribution, by the runtime's own {@link ModelTables}. */
final class ScoreNodes {
    /** A grid can be the square of its corners, so a sparse one is written as several of this many corners. */
    private static final int CORNERS_A_GRID = 64;

    final Tensor rawMicro;
    final Tensor halfMicro;

    ScoreNodes(ModelTables model, Tensor features) {
        GraphWriter graph = features.graph();
        int count = model.features().size();
        BinSearch search = new BinSearch(
                model.features().stream().map(FeatureTable::thresholds).toList());
        Tensor bins = search.binsOf(features);
        Tensor effects = graph.integers(model.features().stream()
                        .flatMapToLong(feature -> Arrays.stream(feature.effectsMicro()))
                        .toArray())
                .at(bins);
        Tensor mainMicro = effects.total(count).plus(model.baseMicro());
        List<PairTable> grids =
                model.pairs().stream().flatMap(ScoreNodes::grids).toList();
        if (grids.isEmpty()) {
            this.rawMicro = mainMicro;
            this.halfMicro = effects.times(2);
        } else {
            Tensor interactions = interactions(model, grids, search, bins);
            List<List<Integer>> gridsOfFeature =
                    Stream.<List<Integer>>generate(ArrayList::new).limit(count).toList();
            for (int grid = 0; grid < grids.size(); grid++) {
                gridsOfFeature.get(grids.get(grid).first()).add(grid);
                gridsOfFeature.get(grids.get(grid).second()).add(grid);
            }
            this.rawMicro = mainMicro.plus(interactions.total(grids.size()));
            this.halfMicro = effects.times(2).plus(interactions.sums(gridsOfFeature));
        }
    }

    private static Stream<PairTable> grids(PairTable pair) {
        List<Corner> corners = pair.corners();
        if (pair.cellCount() <= (long) CORNERS_A_GRID * corners.size()) {
            return Stream.of(pair);
        }
        return IntStream.iterate(0, from -> from < corners.size(), from -> from + CORNERS_A_GRID)
                .mapToObj(from -> new PairTable(
                        pair.first(),
                        pair.second(),
                        pair.firstBaselineBin(),
                        pair.secondBaselineBin(),
                        corners.subList(from, Math.min(from + CORNERS_A_GRID, corners.size()))));
    }

    /** One column for each grid. A cell's place is the sum of what each of the two features' bins looks up. */
    private static Tensor interactions(ModelTables model, List<PairTable> grids, BinSearch search, Tensor bins) {
        Axis rows = new Axis(model, search);
        Axis columns = new Axis(model, search);
        LongStream.Builder cells = LongStream.builder();
        long cellCount = 0;
        for (PairTable grid : grids) {
            rows.add(grid.first(), grid.firstCuts(), cellCount, grid.secondCuts().length + 1L);
            columns.add(grid.second(), grid.secondCuts(), 0, 1);
            cellCount += grid.cellCount();
            GraphWriter.requireRoom(Long.BYTES * (cellCount + rows.size + columns.size));
            Arrays.stream(grid.gridMicro()).flatMapToLong(Arrays::stream).forEach(cells);
        }
        return bins.graph()
                .integers(cells.build().toArray())
                .at(rows.places(bins).plus(columns.places(bins)));
    }

    /** For one side of every grid, what each bin of its feature adds to a cell's place. */
    private static final class Axis {
        private final ModelTables model;
        private final BinSearch search;
        private final LongStream.Builder features = LongStream.builder();
        private final LongStream.Builder shifts = LongStream.builder();
        private final LongStream.Builder places = LongStream.builder();
        private long size;

        Axis(ModelTables model, BinSearch search) {
            this.model = model;
            this.search = search;
        }

        void add(int feature, int[] cuts, long start, long stride) {
            int binCount = model.features().get(feature).binCount();
            features.add(feature);
            shifts.add(size - search.firstBin(feature));
            IntStream.range(0, binCount).forEach(bin -> places.add(start + stride * PairTable.cellOf(cuts, bin)));
            size += binCount;
        }

        Tensor places(Tensor bins) {
            return bins.graph()
                    .integers(places.build().toArray())
                    .at(bins.columns(features.build().toArray())
                            .plus(shifts.build().toArray()));
        }
    }
}
