package dev.compileml4j.model.card;

import dev.compileml4j.model.AdditiveModel;
import dev.compileml4j.model.PairEffect;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A whole model as tables. A record's {@code raw_micro} is the base, plus one line of each table, plus one cell of each
 * grid. Nothing is rounded. Immutable.
 *
 * @param tables one for each input of the artifact, in their order
 * @param centred whether the entries are measured from the average row, or else from the baseline
 */
public record Card(long baseMicro, List<Characteristic> tables, List<CardGrid> grids, boolean centred) {
    /** Of the pairs of features, together. */
    public static final long MOST_GRID_CELLS = 1_000_000;

    public Card {
        tables = List.copyOf(tables);
        grids = List.copyOf(grids);
    }

    /**
     * The card as it is printed: with the evidence that the artifact records, and {@linkplain #centredOn centred} on it.
     * Empty if a tree is deeper than 2, or the grids have over {@link #MOST_GRID_CELLS}.
     */
    public static Optional<Card> of(ArtifactContent content) {
        return atBaseline(content)
                .map(card -> EvidenceJson.read(content.metadata(), card)
                        .map(recorded -> card.centredOn(recorded, content.ratio()))
                        .orElse(card));
    }

    /** The same lines and cells, without evidence, and each 0 at the baseline. */
    public static Optional<Card> atBaseline(ArtifactContent content) {
        if (!content.model().exactAttribution()) {
            return Optional.empty();
        }
        AdditiveModel model = AdditiveModel.of(content);
        if (gridCells(model) > MOST_GRID_CELLS) {
            return Optional.empty();
        }
        ModelDesign design = new RecordedProvenance(content.metadata()).design();
        return Optional.of(new Tabulation(content.features(), model, design).card());
    }

    public static long gridCells(AdditiveModel model) {
        return model.pairs().stream().mapToLong(PairEffect::cellCount).sum();
    }

    public Optional<Characteristic> table(String column) {
        return tables.stream().filter(table -> table.column().equals(column)).findFirst();
    }

    /** The characteristic along one side of a grid. */
    public Characteristic table(GridAxis axis) {
        return tables.get(axis.table());
    }

    /** The same entries, beside the evidence of other rows. */
    public Card with(CardEvidence evidence) {
        List<Characteristic> counted = IntStream.range(0, tables.size())
                .mapToObj(table -> tables.get(table).with(evidence.tables().get(table)))
                .toList();
        List<CardGrid> countedGrids = new ArrayList<>();
        for (CardGrid grid : grids) {
            countedGrids.add(new CardGrid(
                    grid.rows(),
                    grid.columns(),
                    grid.rawMicro(),
                    evidence.grids().get(countedGrids.size())));
        }
        return new Card(baseMicro, counted, countedGrids, centred);
    }

    /**
     * The same sums, with each grid's row and column means moved into the tables and each table's mean into the base. Whole
     * points stay whole, and points that were fixed by hand read as they were typed.
     */
    public Card centredOn(CardEvidence evidence, long microPerPoint) {
        return Centring.forPrinting(with(evidence), microPerPoint);
    }

    /** The same sums, centred to the micro unit whatever was fixed by hand: what each column does to these rows. */
    public Card effectsOn(CardEvidence evidence) {
        return Centring.inFull(with(evidence));
    }

    public boolean hasWholePoints(long microPerPoint) {
        Stream<long[]> entries = Stream.concat(
                tables.stream().map(Characteristic::rawMicro),
                grids.stream().flatMap(grid -> Arrays.stream(grid.rawMicro())));
        return baseMicro % microPerPoint == 0
                && entries.flatMapToLong(Arrays::stream).allMatch(micro -> micro % microPerPoint == 0);
    }

    /** The grids of one table, each turned so that the table's lines are its rows. */
    public List<CardGrid> gridsOf(int table) {
        return grids.stream()
                .filter(grid -> grid.rows().table() == table || grid.columns().table() == table)
                .map(grid -> grid.rows().table() == table ? grid : grid.transposed())
                .toList();
    }
}
