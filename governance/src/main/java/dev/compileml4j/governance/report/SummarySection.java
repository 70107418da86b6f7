package dev.compileml4j.governance.report;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.validate.CheckStatus;
import dev.compileml4j.model.LatentMap;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.stats.ranking.Ranking;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The headline figures, and what the artifact says of itself. */
final class SummarySection {
    private SummarySection() {}

    static Section of(ReportPage page, Optional<Tag> brokenFeed) {
        TableProfile profile = page.profile();
        ArtifactContent content = profile.content();
        Section section = new Section("summary", "Summary");
        brokenFeed.ifPresent(section::add);
        section.add(tiles(page));
        if (content.features().count() == 0) {
            section.warning("The model has no inputs, so every applicant gets the same score and no reason.");
        }
        page.warnings().forEach(section::warning);
        return section.twoAcross(List.of(
                Section.figure("The model", facts(model(content))),
                Section.figure("Its use and origin", facts(origin(profile)))));
    }

    private static Tag tiles(ReportPage page) {
        BandCounts bands = page.evidence().bands();
        long rejected = page.evidence().summary().rejected();
        long failed = page.count(CheckStatus.FAILED);
        String others = page.count(CheckStatus.ADVISORY) + " advisory, " + page.count(CheckStatus.SKIPPED) + " skipped";
        Tag tiles = Tag.div("tiles")
                .add(
                        failed > 0
                                ? tile("tile alarm", "Validation", failed + " failed", others)
                                : tile("tile", "Validation", page.count(CheckStatus.PASSED) + " passed", others))
                .add(tile(
                        "tile",
                        "Rows",
                        Numerals.whole(bands.rows()),
                        rejected == 0 ? "every one scored" : Numerals.whole(rejected) + " more set aside"));
        page.ranking()
                .map(Ranking::figures)
                .ifPresent(figures -> tiles.add(tile(
                        "tile",
                        "Gini on these rows",
                        Numerals.fixed(figures.gini(), 3),
                        "KS " + Numerals.fixed(figures.ks(), 3))));
        tiles.add(tile("tile", "Mean PD", Numerals.percent(bands.meanPd(), 2), "predicted"));
        bands.calibration()
                .ifPresent(outcomes -> tiles.add(tile(
                        "tile",
                        "Bad rate",
                        Numerals.percent(outcomes.observed().value(), 2),
                        Numerals.whole(outcomes.bads()) + " of " + Numerals.whole(outcomes.rows()))));
        return tiles;
    }

    private static Tag tile(String cssClass, String name, String figure, String detail) {
        return Tag.div(cssClass)
                .add(Tag.of("span", name))
                .add(Tag.of("b", figure))
                .add(Tag.of("span", detail));
    }

    private static Map<String, String> model(ArtifactContent content) {
        RecordedProvenance recorded = new RecordedProvenance(content.metadata());
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Structure",
                Numerals.count(content.model().trees().size(), "tree") + ", of depth "
                        + content.model().depth() + " at most");
        facts.put(
                "Inputs",
                Numerals.count(content.features().inputs().size(), "column") + ", as "
                        + Numerals.count(content.features().count(), "feature"));
        List<String> unused = new RecordedProvenance(content.metadata())
                .unusedColumns().stream().map(UnusedColumn::name).toList();
        if (!unused.isEmpty()) {
            facts.put("Offered, but not used", Records.quote(unused));
        }
        facts.put(
                "Score",
                "0 to " + Numerals.whole(content.scale()) + " in "
                        + Numerals.count(content.bands().labels().size(), "band") + "; higher is riskier");
        recorded.latentMap()
                .filter(LatentMap::logOdds)
                .map(LatentMap::pointsToDoubleOdds)
                .ifPresent(points -> facts.put("Odds double every", Numerals.brief(points) + " points"));
        facts.put(
                "Explanations",
                content.model().exactAttribution()
                        ? "Exact: they add up to the score"
                        : "Not exact: deep trees leave a residual");
        return facts;
    }

    private static Map<String, String> origin(TableProfile profile) {
        ArtifactContent content = profile.content();
        RecordedProvenance recorded = new RecordedProvenance(content.metadata());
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
        facts.put("Beyond the scale", Numerals.count(profile.clampedRows(), "row") + " here, held at its ends");
        recorded.trainingRows()
                .ifPresent(rows -> facts.put(
                        "Compiled from", Numerals.count(rows.longValue(), "row") + ", as the artifact records"));
        recorded.outOfSampleGini()
                .ifPresent(
                        gini -> facts.put("Gini out of sample", Numerals.fixed(gini, 3) + ", as the artifact records"));
        return facts;
    }

    private static Tag facts(Map<String, String> facts) {
        Tag list = Tag.of("dl");
        facts.forEach((name, value) -> list.add(Tag.of("dt", name)).add(Tag.of("dd", value)));
        return list;
    }
}
