package dev.compileml4j.model.card;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.model.design.ModelDesign;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.model.provenance.StatedRecipe;
import dev.compileml4j.model.provenance.StatedRecipeJson;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Bands;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.InputPrecision;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.runtime.spec.Tree;
import dev.compileml4j.testkit.LiteralRuntime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Models of two or three numbers, written a quadrant at a time, in whole points. */
class CardTest {
    private static final long POINT = 1000;
    private static final List<String> NAMES = List.of("a", "b", "c");

    private final List<Tree> trees = new ArrayList<>();
    private final List<double[]> rows = new ArrayList<>();

    @Test
    void aPairCannotHideThatALineIsRisky() {
        // Alone, a high "a" takes off 10 points. But nearly all who have it have a high "b" too, which then adds 100.
        add(0, 0.5, 0, 0.5, -10);
        add(0, 0.5, 1, 0.5, 100);
        rows(400, 0, 0);
        rows(400, 0, 1);
        rows(2, 1, 0);
        rows(198, 1, 1);
        Card plain = card(ModelDesign.AUTOMATIC);

        assertThat(points(plain, 0)).containsExactly(0L, -10L, 0L);
        // The 200 rows score 89 on average and the other 800 score 0, so the mean is 17.8.
        assertThat(points(plain.centredOn(count(plain), POINT), 0)).containsExactly(-18L, 71L, -18L);
        assertThat(plain.effectsOn(count(plain)).baseMicro()).isBetween(417_798L, 417_802L);
        WholeEffect whole = new WholeEffect(plain, 0);
        assertThat(List.of(whole.largestRiseMicro(), whole.largestFallMicro())).containsExactly(90 * POINT, 10 * POINT);
    }

    @Test
    void centringKeepsEverySumWholePointsAndEveryDirection() {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            trees.clear();
            rows.clear();
            // Even seeds only ever add, so that their scores rise with every number.
            for (int tree = 0; tree < 6; tree++) {
                add(
                        random.nextInt(3),
                        random.nextInt(4),
                        random.nextInt(3),
                        random.nextInt(4),
                        random.nextInt(60) - seed % 2 * 30);
            }
            for (int group = 0; group < 12; group++) {
                int a = random.nextInt(5);
                rows(1 + random.nextInt(40), a, random.nextInt(4) == 0 ? random.nextInt(5) : 4 - a, random.nextInt(5));
            }
            Card plain = card(ModelDesign.AUTOMATIC);
            Card printed = plain.centredOn(count(plain), POINT);
            Card effects = plain.effectsOn(count(plain));
            LiteralRuntime literal = new LiteralRuntime(
                    Artifacts.seal(content(ModelDesign.AUTOMATIC)).toJson());

            assertThat(printed.hasWholePoints(POINT)).isTrue();
            for (int cell = 0; cell < 125; cell++) {
                double[] row = {cell % 5, Math.floorDiv(cell, 5) % 5, Math.floorDiv(cell, 25)};
                assertThat(List.of(sum(printed, row), sum(effects, row))).containsOnly(literal.rawMicro(row));
            }
            for (int table = 0; seed % 2 == 0 && table < NAMES.size(); table++) {
                assertThat(points(printed, table)
                                .subList(0, plain.tables().get(table).ranges()))
                        .as("seed %d", seed)
                        .isSorted();
            }
        }
    }

    @Test
    void typedPointsAndCutsAreShownAsTheyWereTyped() {
        add(0, 1, 0, 1, -25);
        add(0, 1, 1, 0.5, 8);
        rows(30, 0, 0);
        rows(70, 3, 1);
        ColumnDesign typed = new ColumnDesign(
                Optional.of(List.of(1.0, 2.0)),
                List.of(),
                List.of(5, 30, 30),
                new Treatment.FixedPoints(5),
                Map.of(),
                Map.of());
        Card plain = card(ModelDesign.AUTOMATIC.renamed(Map.of("a", typed), Optional.empty()));

        Card printed = plain.centredOn(count(plain), POINT);

        assertThat(points(printed, 0)).containsExactly(-5L, -30L, -30L, -5L);
        assertThat(printed.tables().get(0).lines()).map(CardLine::setByHand).containsOnly("points");
        assertThat(sum(printed, new double[] {3, 1, 0})).isEqualTo((400 - 25 + 8) * POINT);
    }

    @Test
    void aGridAndItsTwoTablesDoNotSingleOutOnePerson() {
        add(0, 0.5, 1, 0.5, 40);
        Card card = card(ModelDesign.AUTOMATIC);
        CardCounts counts = new CardCounts(card);
        for (int row = 0; row < 200; row++) {
            counts.add(lines(card, new double[] {row % 2, row % 2, 0}), CountedRow.single(1, row < 60));
        }
        assertThat(counts.evidence(counts.withholdings(), true).tables())
                .allMatch(table -> table.withheld().isEmpty());

        // Now the high "a" are the high "b" and one more, whose outcome is the difference of their bad rows.
        counts.add(lines(card, new double[] {1, 0, 0}), CountedRow.single(1, true));

        assertThat(counts.evidence(counts.withholdings(), true).tables().subList(0, 2))
                .anyMatch(table ->
                        table.lines().stream().allMatch(line -> line.badRate().isEmpty()));
    }

    @Test
    void recordedEvidenceIsReadBackUnlessTheLinesHaveChanged() {
        add(0, 0.5, 1, 0.5, 40);
        rows(30, 0, 0);
        rows(70, 1, 1);
        Card plain = card(ModelDesign.AUTOMATIC);
        Json.Obj metadata = EvidenceJson.with(Json.object(), plain.with(count(plain)));

        Card read = Card.of(content(metadata)).orElseThrow();
        assertThat(read.tables().get(0).evidence().orElseThrow().lines())
                .map(LineEvidence::rows)
                .containsExactly(30L, 70L, 0L);
        assertThat(read.grids().get(0).evidence().orElseThrow().rows()).isDeepEqualTo(new long[][] {{30, 0}, {0, 70}});

        add(0, 7, 0, 7, 1);
        assertThat(Card.of(content(metadata)).orElseThrow().tables())
                .allMatch(table -> table.evidence().isEmpty());
    }

    /** Adds points where two features are each above a cut. */
    private void add(int first, double firstCut, int second, double secondCut, long points) {
        trees.add(new Tree(
                new int[] {first, Tree.LEAF, second, Tree.LEAF, Tree.LEAF},
                new double[] {firstCut, 0, secondCut, 0, 0},
                new int[] {1, -1, 3, -1, -1},
                new int[] {2, -1, 4, -1, -1},
                new long[] {0, 0, 0, 0, points * POINT}));
    }

    private void rows(int count, double... values) {
        rows.addAll(Collections.nCopies(count, Arrays.copyOf(values, NAMES.size())));
    }

    private Card card(ModelDesign design) {
        return Card.of(content(design)).orElseThrow();
    }

    private ArtifactContent content(ModelDesign design) {
        return content(StatedRecipeJson.addTo(
                Json.object(),
                new StatedRecipe(Optional.empty(), design, List.of(), List.of(), Map.of(), Json.object())));
    }

    private ArtifactContent content(Json.Obj metadata) {
        List<Input> inputs = NAMES.stream()
                .map(name -> Input.plain(name, NAMES.indexOf(name)))
                .toList();
        return new ArtifactContent(
                1000,
                new Model(1_000_000, 400 * POINT, InputPrecision.FLOAT64, trees, List.of()),
                Optional.empty(),
                new Bands(List.of(0L, 1000L), List.of("A")),
                new Features(NAMES, List.of(0.0, 0.0, 0.0), MissingPolicy.BASELINE, Map.of(), inputs),
                Map.of(),
                1,
                metadata);
    }

    private CardEvidence count(Card card) {
        CardCounts counts = new CardCounts(card);
        rows.forEach(row -> counts.add(lines(card, row), CountedRow.single(1, false)));
        return counts.evidence(counts.withholdings(), false);
    }

    private static int[] lines(Card card, double[] row) {
        return IntStream.range(0, row.length)
                .map(table -> card.tables().get(table).lineOf(row[table]))
                .toArray();
    }

    private static long sum(Card card, double[] row) {
        int[] lines = lines(card, row);
        long sum = card.baseMicro();
        for (int table = 0; table < lines.length; table++) {
            sum += card.tables().get(table).lines().get(lines[table]).rawMicro();
        }
        for (CardGrid grid : card.grids()) {
            sum += grid.rawMicro()[grid.rows().binOfLine().get(lines[grid.rows().table()])][
                    grid.columns().binOfLine().get(lines[grid.columns().table()])];
        }
        return sum;
    }

    private static List<Long> points(Card card, int table) {
        return card.tables().get(table).lines().stream()
                .map(line -> line.rawMicro() / POINT)
                .toList();
    }
}
