package dev.compileml4j.governance.validate;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.formats.file.ModelFile;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.Check;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.stats.EvidenceCode;
import dev.compileml4j.governance.stats.TableRows;
import dev.compileml4j.model.provenance.Recorded;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Runs every check that has its input. */
public final class Checks {
    private Checks() {}

    /** For a file that is not a sound artifact: the first check fails, and the others are skipped. */
    public static ValidationResult ofUnloadable(String cause) {
        return withoutTable(
                Optional.empty(), List.of(ArtifactChecks.brokenIntegrity(cause)), "The artifact did not load.");
    }

    public static ValidationResult run(Artifact artifact, Settings settings) {
        ArtifactContent content = ArtifactContent.of(artifact);
        Optional<String> hash = Optional.of(artifact.hash());
        List<Check> checks = new ArrayList<>(List.of(
                ArtifactChecks.integrity(artifact),
                ArtifactChecks.reasonCoverage(content, settings.requireReasons()),
                ArtifactChecks.monotoneConstraints(content)));
        if (settings.table().isEmpty()) {
            return withoutTable(hash, checks, settings.scan().text(Evidence.NEEDS_TABLE));
        }
        Decider decider = Decider.of(artifact);
        Optional<SourceModel> model = settings.model().map(ModelFile::read);
        settings.onStage().accept("Scoring the table");
        TableSource source = settings.table().get();
        model.ifPresent(given -> SourceScores.requireRecords(source, content.features()));
        try (ScoredTable table = settings.scan().open(decider, TableRows.of(source));
                FeatureSpool features = new FeatureSpool(content.features().count());
                UnusedValues unused = new UnusedValues(content, table.header(), settings)) {
            Book book = new Book(decider, table, settings, model, features, unused);
            settings.onStage().accept("Reconciling every row");
            checks.add(new ReconciliationCheck(content, decider, book).run());
            settings.onStage().accept("Checking the bands");
            checks.add(FidelityCheck.run(content, book, settings));
            checks.add(BandCheck.run(content, book, settings));
            checks.add(OutcomeChecks.badRates(book, settings));
            checks.add(ChurnCheck.run(content, book, settings));
            checks.add(OutcomeChecks.calibration(book, settings));
            settings.onStage().accept("Adding noise to the reasons");
            checks.add(new StabilityCheck(decider, book, settings).run());
            settings.onStage().accept("Comparing with the benchmark");
            checks.add(new BenchmarkCheck(content, book, settings).run());
            checks.sort(Comparator.comparing(Check::kind));
            List<Problem> warnings = new ArrayList<>(book.warnings);
            new Recorded(content.metadata())
                    .text("options", "weight_column")
                    .ifPresent(column -> warnings.add(Problem.of(
                            EvidenceCode.WEIGHTS_NOT_USED,
                            "The artifact was compiled with the weights in " + column
                                    + ", but validation counts every row once. Use a table that needs no weights")));
            return new ValidationResult(
                    hash,
                    book.rows(),
                    checks,
                    book.calibration,
                    book.ranking,
                    book.feed.broken(),
                    warnings,
                    settings.scan().messages(warnings));
        }
    }

    /** All eleven in order, with those that did not run as skipped. */
    private static ValidationResult withoutTable(Optional<String> hash, List<Check> done, String whySkipped) {
        List<Check> all = Arrays.stream(Kind.values())
                .map(kind -> done.stream()
                        .filter(check -> check.kind() == kind)
                        .findFirst()
                        .orElseGet(() -> new Evidence(kind).skipped(whySkipped)))
                .toList();
        return new ValidationResult(hash, 0, all, Optional.empty(), Optional.empty(), List.of(), List.of(), List.of());
    }
}
