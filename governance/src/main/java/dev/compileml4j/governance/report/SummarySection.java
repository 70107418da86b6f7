package dev.compileml4j.governance.report;

import dev.compileml4j.data.read.Records;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.report.markup.Element;
import dev.compileml4j.governance.report.markup.Figures;
import dev.compileml4j.governance.stats.Ranking;
import dev.compileml4j.governance.validate.ValidationResult;
import dev.compileml4j.model.provenance.Recorded;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The headline figures, and what the artifact says of itself. */
final class SummarySection {
    private SummarySection() {}

    static Section of(
            Optional<Element> brokenFeed,
            Census census,
            int rejected,
            ValidationResult validation,
            List<String> warnings) {
        ArtifactContent content = census.content();
        Section section = new Section("summary", "Summary");
        brokenFeed.ifPresent(section::add);
        section.add(tiles(census, rejected, validation));
        if (content.features().count() == 0) {
            section.warning("The model has no inputs, so every applicant gets the same score and no reason.");
        }
        warnings.forEach(section::warning);
        return section.twoAcross(List.of(
                Section.figure("The model", facts(model(content))),
                Section.figure("Its use and origin", facts(origin(census)))));
    }

    private static Element tiles(Census census, int rejected, ValidationResult validation) {
        long failed = validation.count(Check.Status.FAILED);
        String others = validation.count(Check.Status.ADVISORY) + " advisory, " + validation.count(Check.Status.SKIPPED)
                + " skipped";
        Element tiles = Element.div("tiles")
                .add(
                        failed > 0
                                ? tile("tile alarm", "Validation", failed + " failed", others)
                                : tile("tile", "Validation", validation.count(Check.Status.PASSED) + " passed", others))
                .add(tile(
                        "tile",
                        "Rows",
                        Figures.whole(census.rows()),
                        rejected == 0 ? "every one scored" : Figures.whole(rejected) + " more set aside"));
        validation
                .ranking()
                .map(Ranking::figures)
                .ifPresent(figures -> tiles.add(tile(
                        "tile",
                        "Gini on these rows",
                        Figures.fixed(figures.gini(), 3),
                        "KS " + Figures.fixed(figures.ks(), 3))));
        tiles.add(tile("tile", "Mean PD", Figures.percent(census.meanPd(), 2), "predicted"));
        validation
                .calibration()
                .ifPresent(outcomes -> tiles.add(tile(
                        "tile",
                        "Bad rate",
                        Figures.percent(outcomes.observed().value(), 2),
                        Figures.whole(outcomes.bads()) + " of " + Figures.whole(outcomes.rows()))));
        return tiles;
    }

    private static Element tile(String cssClass, String name, String figure, String detail) {
        return Element.div(cssClass)
                .add(Element.of("span", name))
                .add(Element.of("b", figure))
                .add(Element.of("span", detail));
    }

    private static Map<String, String> model(ArtifactContent content) {
        Recorded recorded = new Recorded(content.metadata());
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Structure",
                Figures.count(content.model().trees().size(), "tree") + ", of depth "
                        + content.model().depth() + " at most");
        facts.put(
                "Inputs",
                Figures.count(content.features().inputs().size(), "column") + ", as "
                        + Figures.count(content.features().count(), "feature"));
        List<String> unused = UnusedColumn.in(content.metadata()).stream()
                .map(UnusedColumn::name)
                .toList();
        if (!unused.isEmpty()) {
            facts.put("Offered, but not used", Records.quote(unused));
        }
        facts.put(
                "Score",
                "0 to " + Figures.whole(content.scale()) + " in "
                        + Figures.count(content.bands().labels().size(), "band") + "; higher is riskier");
        recorded.number("latent_map", "points_to_double_odds")
                .ifPresent(points -> facts.put("Odds double every", Figures.brief(points) + " points"));
        facts.put(
                "Explanations",
                content.model().exactAttribution()
                        ? "Exact: they add up to the score"
                        : "Not exact: deep trees leave a residual");
        return facts;
    }

    private static Map<String, String> origin(Census census) {
        ArtifactContent content = census.content();
        Recorded recorded = new Recorded(content.metadata());
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "A missing value",
                content.features().missingPolicy() == MissingPolicy.REJECT
                        ? "Is refused"
                        : "Takes the feature’s baseline");
        facts.put(
                "Probability of default",
                content.calibration().isPresent()
                        ? "From a calibration table"
                        : "Not calibrated: the score as a fraction");
        facts.put("Beyond the scale", Figures.count(census.clampedRows(), "row") + " here, held at its ends");
        recorded.number("data", "rows")
                .ifPresent(rows ->
                        facts.put("Compiled from", Figures.count((long) rows, "row") + ", as the artifact records"));
        recorded.number("out_of_sample", "gini")
                .ifPresent(
                        gini -> facts.put("Gini out of sample", Figures.fixed(gini, 3) + ", as the artifact records"));
        return facts;
    }

    private static Element facts(Map<String, String> facts) {
        Element list = Element.of("dl");
        facts.forEach((name, value) -> list.add(Element.of("dt", name)).add(Element.of("dd", value)));
        return list;
    }
}
