package dev.compileml4j.governance.report;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.documentation.Dossier;
import dev.compileml4j.governance.measure.BandCounts;
import dev.compileml4j.governance.report.markup.FactList;
import dev.compileml4j.governance.report.markup.Numerals;
import dev.compileml4j.governance.report.markup.Tag;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.validate.CheckStatus;
import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Model;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.stats.inference.Interval;
import dev.compileml4j.stats.ranking.Ranking;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** The headline figures, and what the artifact says of itself. */
final class SummarySection {
    private SummarySection() {}

    static Section of(ReportPage page) {
        ArtifactContent content = page.scan().content();
        RecordedProvenance recorded = page.scan().provenance();
        Section section = new Section("summary", "Summary");
        if (!page.broken().isEmpty()) {
            section.add(BrokenFeedNotice.of(page.broken(), page::shortName));
            List<String> columns =
                    page.broken().stream().map(OddColumn::column).distinct().toList();
            section.mustAct("The feed looks broken in " + Records.quote(columns)
                    + ", so the figures may say more of the feed than of the model.");
        }
        if (isTrainingTable(page.evidence().bands(), recorded)) {
            section.review(
                    "These appear to be the rows that the model was compiled from, which flatter it, so report again on rows that it has not seen.");
        }
        section.add(tiles(page));
        if (content.features().count() == 0) {
            section.warning("The model has no inputs, so every applicant gets the same score and no reason.");
            section.mustAct("The model has no inputs, so every applicant gets the same score.");
        }
        page.warnings().forEach(section::warning);
        return section.twoAcross(List.of(
                Section.figure("The model", model(content, page.dossier())),
                Section.figure("Its use and origin", origin(page, recorded))));
    }

    /** The artifact does not keep its rows, but another table hardly has as many in every band. */
    private static boolean isTrainingTable(BandCounts bands, RecordedProvenance recorded) {
        double[] all = LongStream.of(bands.rowsByBand()).asDoubleStream().toArray();
        double[] withOutcome = new double[all.length];
        bands.calibration()
                .ifPresent(known -> known.bands().forEach(band -> withOutcome[band.index()] = (double) band.rows()));
        return Arrays.equals(recorded.bandRows(), all)
                || (bands.calibration().isPresent() && Arrays.equals(recorded.bandRows(), withOutcome));
    }

    private static Tag tiles(ReportPage page) {
        BandCounts bands = page.evidence().bands();
        long rejected = page.evidence().summary().rejected();
        long failed = page.count(CheckStatus.FAILED);
        String others = page.count(CheckStatus.ADVISORY) + " advisory, " + page.count(CheckStatus.SKIPPED) + " skipped";
        String unlessFailed = page.ranking().isEmpty() ? "Incomplete" : page.count(CheckStatus.PASSED) + " passed";
        String verdict = failed > 0 ? failed + " failed" : unlessFailed;
        String setAside = rejected == 0 ? "every one scored" : Numerals.whole(rejected) + " more set aside";
        Tag tiles = Tag.div("tiles")
                .add(tile(failed > 0 ? "tile alarm" : "tile", "Validation", verdict, others))
                .add(tile("tile", "Rows", Numerals.whole(bands.rows()), setAside));
        page.ranking()
                .map(Ranking::gini)
                .ifPresent(gini ->
                        tiles.add(tile("tile", "Gini on these rows", Numerals.fixed(gini.value(), 3), ends(gini))));
        tiles.add(tile("tile", "Mean PD", Numerals.percent(bands.meanPd(), 2), "predicted"));
        bands.calibration().ifPresent(outcomes -> {
            String bads = Numerals.whole(outcomes.bads()) + " of " + Numerals.whole(outcomes.rows())
                    + (page.evidence().weightColumn().isPresent() ? " rows, weighted" : "");
            String rate = Numerals.percent(outcomes.observed().value(), 2);
            tiles.add(tile("tile", "Bad rate", rate, bads));
        });
        return tiles;
    }

    private static Tag tile(String cssClass, String name, String figure, String detail) {
        return Tag.div(cssClass)
                .add(Tag.of("span", name))
                .add(Tag.of("b", figure))
                .add(Tag.of("span", detail));
    }

    private static Tag model(ArtifactContent content, Dossier dossier) {
        FactList facts = new FactList();
        Model model = content.model();
        String trees = Numerals.count(model.trees().size(), "tree");
        facts.add("Structure", trees + ", of depth " + model.depth() + " at most");
        String columns = Numerals.count(content.features().inputs().size(), "column");
        String features = Numerals.count(content.features().count(), "feature");
        facts.add("Inputs", columns + ", as " + features);
        String bands = Numerals.count(content.bands().labels().size(), "band");
        facts.add("Score", "0 to " + Numerals.whole(content.scale()) + " in " + bands + "; higher is riskier");
        content.points().ifPresent(points -> facts.add("Points", points.offset() + " less the score; higher is safer"));
        dossier.odds().ifPresent(odds -> facts.add("Odds", odds.sentence()));
        String exactness =
                model.exactAttribution() ? "Exact: they add up to the score" : "Not exact: deep trees leave a residual";
        facts.add("Explanations", exactness);
        return facts.toTag();
    }

    private static String gapRule(Features features) {
        List<String> required = features.inputs().stream()
                .filter(features::requires)
                .map(Input::column)
                .toList();
        if (required.isEmpty()) {
            return "Takes the feature’s baseline";
        }
        return required.size() == features.inputs().size()
                ? "Is refused"
                : "Is refused in " + String.join(", ", required) + ", and elsewhere takes the feature’s baseline";
    }

    private static Tag origin(ReportPage page, RecordedProvenance recorded) {
        TableProfile profile = page.profile();
        FactList facts = new FactList();
        ApprovalLine.of(page.scan().decider().artifact(), OptionalLong.empty())
                .ifPresent(policy -> facts.add("Decisions", LineWords.of(policy, profile.content.points())));
        facts.add("A missing value", gapRule(profile.content.features()));
        String pd = profile.content.calibration().isPresent()
                ? "From a calibration table"
                : "Not calibrated: the score as a fraction";
        facts.add("Probability of default", pd);
        facts.add("Beyond the scale", Numerals.count(profile.clampedRows(), "row") + " here, held at its ends");
        String source = ", as the artifact records";
        recorded.outOfSampleInterval()
                .map(SummarySection::withEnds)
                .or(() -> recorded.outOfSampleGini().map(gini -> Numerals.fixed(gini, 3)))
                .ifPresent(gini -> facts.add("Gini out of sample", gini + source));
        recorded.outOfTimeInterval().ifPresent(gini -> facts.add("Gini in the latest period", withEnds(gini) + source));
        return facts.toTag();
    }

    private static String withEnds(Interval gini) {
        return Numerals.fixed(gini.value(), 3) + " (" + ends(gini) + ")";
    }

    private static String ends(Interval gini) {
        return "95%: " + Numerals.fixed(gini.lower(), 3) + " to " + Numerals.fixed(gini.upper(), 3);
    }
}
