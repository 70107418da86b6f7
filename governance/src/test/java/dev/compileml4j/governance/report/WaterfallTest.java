package dev.compileml4j.governance.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.Waterfall;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.scoring.scan.TypedRow;
import dev.compileml4j.testkit.ConformanceCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WaterfallTest {
    private final Artifact hand = HandModel.artifact();

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.compileml4j.testkit.ConformanceCase#all")
    void thePrintedFiguresAddUpToTheReferenceScore(ConformanceCase sample) throws IOException {
        Decider decider = Decider.load(sample.artifact());
        List<double[]> rows = sample.rows();
        List<JsonNode> expected = sample.expected();
        for (int row = 0; row < rows.size(); row += 1 + rows.size() / 25) {
            Markup svg = Markup.parse(Waterfall.of(decider.artifact(), decider.decide(rows.get(row)))
                    .toSvg());
            List<Long> points = svg.wholeNumbers("//text[@class='points']");
            List<Long> totals = svg.wholeNumbers("//text[@class='total']");
            JsonNode reference = expected.get(row);
            double ratio = reference.get("micro_scale").asDouble()
                    / reference.get("scale").asDouble();

            long total = totals.get(0);
            assertThat((double) total).isCloseTo(reference.get("baseline_micro").asDouble() / ratio, within(0.5));
            for (int step = 0; step < points.size(); step++) {
                total += points.get(step);
                assertThat(totals.get(step + 1)).isEqualTo(total);
            }
            assertThat(total).isEqualTo(reference.get("latent_int").asLong()).isEqualTo(totals.get(totals.size() - 1));
            // Rounding must not be a plug that hides a wrong or missing step.
            assertThat(svg.wholeNumbers(
                            "//text[starts-with(., 'Rounding')]/following-sibling::text[@class='points'][1]"))
                    .allSatisfy(rounding -> assertThat(rounding).isBetween(-2L, 2L));
        }
    }

    @Test
    void namesEachStepWithItsValueAndDrawsItToScale() {
        Markup svg = Markup.parse(WaterfallPicture.ofValues(
                        hand, new TypedRow("typed", "30," + HandModel.RENT, TypedRow.Form.INPUTS), Optional.empty())
                .svg());

        assertThat(svg.texts("//text"))
                .containsSequence("Baseline applicant", "300", HandModel.DEBT, "30", "+250", "550")
                .containsSequence("home", HandModel.RENT, "+100", "650", "Score", "650");
        List<String> widths = svg.texts("//rect[@fill='#cf5c2e']/@width");
        assertThat(Double.parseDouble(widths.get(0)) / Double.parseDouble(widths.get(1)))
                .isCloseTo(2.5, within(0.01));
    }

    @Test
    void aRowOfATableCountsFromZero() throws IOException {
        TableSource book = HandModel.book(folder);

        assertThat(Waterfall.ofRow(hand, book, 39).toSvg()).contains("Row 39", "Score 300");
        assertThat(Waterfall.ofRow(hand, book, 40).toSvg()).contains("Row 40", "Score 350");
        assertThatThrownBy(() -> Waterfall.ofRow(hand, book, 100))
                .isInstanceOf(TableException.class)
                .hasMessageContainingAll("book.csv", "100 rows", "count from 0");
    }

    @Test
    void warnsOfAnUnseenCategory() {
        assertThat(WaterfallPicture.ofValues(
                                hand, new TypedRow("typed", "30,boat", TypedRow.Form.INPUTS), Optional.empty())
                        .problems())
                .singleElement()
                .asString()
                .contains("boat");
    }

    @Test
    void refusesAnotherArtifactsDecision() throws IOException {
        Artifact other = Artifact.load(new ConformanceCase("typical").artifact());
        Decision decision = Decider.of(hand).decide(new double[] {1, 0});

        assertThatThrownBy(() -> Waterfall.of(other, decision)).hasMessageContaining(hand.hash());
    }
}
