package dev.compileml4j.governance.documentation;

import static dev.compileml4j.governance.documentation.TrainingSample.quoted;
import static dev.compileml4j.governance.report.markup.Numerals.whole;

import dev.compileml4j.model.provenance.RecordedProvenance;
import dev.compileml4j.model.provenance.Revision;
import dev.compileml4j.model.provenance.SourceScale;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * How an artifact came to be: its compilation, and then each recalibration and policy.
 *
 * @param complete whether these are known to be all the steps, in their order
 */
public record Lineage(List<Step> steps, boolean complete) {
    /**
     * One thing that was done to the artifact.
     *
     * @param kind "compilation", "recalibration" or "policy"
     * @param fromHash of the artifact that it changed
     * @param toHash of the artifact that it made, if that is known
     */
    public record Step(String kind, String account, Optional<String> fromHash, Optional<String> toHash) {}

    static Lineage of(RecordedProvenance recorded, String hash) {
        List<Revision> revisions = recorded.revisions();
        // The last of its kind leads straight to the next step, unless the last of the other kind may lie between.
        boolean ordered = revisions.stream().filter(each -> !each.inSequence()).count() < 2;
        List<Step> steps = new ArrayList<>();
        steps.add(new Step("compilation", origin(recorded), Optional.empty(), hashBefore(revisions, 0, hash)));
        for (int index = 0; index < revisions.size(); index++) {
            Revision revision = revisions.get(index);
            steps.add(new Step(
                    revision.kind().name().toLowerCase(Locale.ROOT),
                    account(revision),
                    Optional.of(revision.fromHash()),
                    hashBefore(revisions, index + 1, hash).filter(known -> ordered || revision.inSequence())));
        }
        return new Lineage(
                List.copyOf(steps),
                recorded.origin().isPresent() && revisions.stream().allMatch(Revision::inSequence));
    }

    /** What the step before this revision made. Steps may be lost before one that is not in sequence. */
    private static Optional<String> hashBefore(List<Revision> revisions, int index, String latest) {
        return index == revisions.size()
                ? Optional.of(latest)
                : Optional.of(revisions.get(index)).filter(Revision::inSequence).map(Revision::fromHash);
    }

    private static String origin(RecordedProvenance recorded) {
        String source = recorded.text("source_format")
                .map(format -> "a model file (" + format + ")")
                .or(() -> recorded.text("options", "teacher_column")
                        .map(column -> "the predictions in " + quoted(column)))
                .orElse("another model");
        Optional<String> how = recorded.origin().map(origin -> switch (origin) {
            case TRAINED -> "Trained on outcomes";
            case DIRECT ->
                (recorded.equalsSourceEverywhere() ? "Imported directly from " : "Imported tree for tree from ")
                        + source;
            case ROUNDED -> "Imported with rounded thresholds from " + source;
            case DISTILLED -> "Distilled from " + source;
        });
        String compiler = recorded.text("compiler")
                .map(name -> name
                        + recorded.text("compiler_version")
                                .map(version -> " " + version)
                                .orElse(" (version not recorded)"))
                .orElse("a compiler that it does not name");
        String table = recorded.whole("data", "rows")
                .map(rows -> ", with a table of " + whole(rows) + " rows")
                .orElse("");
        String digest = recorded.text("data", "sha256")
                .map(sha -> " The table’s values have the SHA-256 " + sha + ".")
                .orElse("");
        return how.orElse("Made in a way that is not recorded,") + " by " + compiler + table + "." + digest
                + recorded.sourceScale().map(scale -> scale(scale, recorded)).orElse("");
    }

    private static String scale(SourceScale scale, RecordedProvenance recorded) {
        boolean uncalibrated = scale.oddsFrom() == SourceScale.OddsFrom.NOTHING && !recorded.wasRecalibrated();
        return " " + scale.direction()
                + (uncalibrated ? " No outcomes were given, so the PDs only put the records in order." : "");
    }

    private static String account(Revision revision) {
        String rows =
                revision.rows().map(count -> " on " + whole(count) + " rows").orElse("")
                        + revision.outcomeColumn()
                                .map(column -> ", with outcomes in " + quoted(column))
                                .orElse("")
                        + revision.weightColumn()
                                .map(column -> ", weighted by " + quoted(column))
                                .orElse("");
        return switch (revision.kind()) {
            case RECALIBRATION -> "The PDs were refitted" + rows + ". Scores and bands stayed.";
            case POLICY ->
                "A policy was set" + rows + "."
                        + revision.line().map(Lineage::line).orElse("");
        };
    }

    private static String line(Revision.Line line) {
        String referral =
                line.referFrom() < line.cutoff() ? "refers from a score of " + whole(line.referFrom()) + ", and " : "";
        return " It " + referral + "declines from a score of " + whole(line.cutoff()) + ".";
    }
}
