package dev.compileml4j.governance;

import static dev.compileml4j.governance.Limit.MAX_CHURN;
import static dev.compileml4j.governance.Limit.MAX_GINI_LOSS;
import static dev.compileml4j.governance.Limit.MAX_TIE_SHARE;
import static dev.compileml4j.governance.Limit.MIN_JACCARD;
import static dev.compileml4j.governance.Limit.MIN_RANK_AGREEMENT;
import static dev.compileml4j.governance.Limit.MIN_RETENTION;
import static dev.compileml4j.governance.Limit.NOISE;
import static dev.compileml4j.governance.Limit.SIGNIFICANCE;

import dev.compileml4j.data.Problem;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.validate.ArtifactChecks;
import dev.compileml4j.governance.validate.BadRateCheck;
import dev.compileml4j.governance.validate.BandCheck;
import dev.compileml4j.governance.validate.BenchmarkCheck;
import dev.compileml4j.governance.validate.CalibrationCheck;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.governance.validate.ChurnCheck;
import dev.compileml4j.governance.validate.FidelityCheck;
import dev.compileml4j.governance.validate.ReconciliationCheck;
import dev.compileml4j.governance.validate.RowCollector;
import dev.compileml4j.governance.validate.StabilityCheck;
import dev.compileml4j.governance.validate.ValidationRows;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.scoring.scan.ScanCollector;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Collects a scan for validation, and then runs each check with its limits. A new check is added here. */
final class ValidationCollector implements ScanCollector, AutoCloseable {
    private final Artifact artifact;
    private final ValidationSettings settings;
    private final Map<Kind, CheckResult> results;
    private final ReconciliationCheck reconciliation;
    private final RowCollector collected;

    ValidationCollector(EvidenceScan scan, ValidationSettings settings, Optional<SourceModel> model) {
        this.artifact = scan.decider().artifact();
        this.settings = settings;
        results = checkAlone(artifact, settings);
        reconciliation = new ReconciliationCheck(scan.content());
        collected = new RowCollector(scan, model, settings.championGini().isPresent());
    }

    /** The checks that need no table. */
    static Map<Kind, CheckResult> checkAlone(Artifact artifact, ValidationSettings settings) {
        ArtifactContent content = Artifacts.content(artifact);
        Map<Kind, CheckResult> results = new EnumMap<>(Kind.class);
        results.put(Kind.INTEGRITY, ArtifactChecks.integrity(artifact, artifact.toJson()));
        results.put(Kind.REASON_COVERAGE, ArtifactChecks.reasonCoverage(content, settings.requireReasons()));
        results.put(Kind.MONOTONE_CONSTRAINTS, ArtifactChecks.monotoneConstraints(content));
        return results;
    }

    @Override
    public void add(ScoredBlock block) {
        collected.add(block);
        reconciliation.add(block);
    }

    ValidationResult finish(ScanEvidence evidence) {
        ValidationRows rows = collected.finish(evidence);
        long seed = settings.seed();
        settings.onStage().accept("Reconciling every row");
        results.put(Kind.RECONCILIATION, reconciliation.run(rows));

        settings.onStage().accept("Checking the bands");
        results.put(Kind.FIDELITY, FidelityCheck.run(rows, limit(MIN_RANK_AGREEMENT), limit(MIN_RETENTION)));
        results.put(Kind.BANDS, BandCheck.run(rows, limit(MAX_TIE_SHARE), limit(MAX_GINI_LOSS)));
        results.put(Kind.BAD_RATES, BadRateCheck.run(rows, limit(SIGNIFICANCE)));
        results.put(Kind.CHURN, ChurnCheck.run(rows, limit(MAX_CHURN), settings.nameOf(MAX_CHURN), seed));
        results.put(Kind.CALIBRATION, CalibrationCheck.run(rows, limit(SIGNIFICANCE)));

        settings.onStage().accept("Adding noise to the reasons");
        results.put(
                Kind.REASON_STABILITY,
                new StabilityCheck(rows).run(limit(NOISE), settings.nameOf(NOISE), limit(MIN_JACCARD), seed));

        settings.onStage().accept("Comparing with the benchmark");
        results.put(Kind.BENCHMARK, new BenchmarkCheck(rows).run(settings.championGini(), seed));

        List<Problem> warnings = Stream.concat(evidence.warnings().stream(), rows.warnings().stream())
                .toList();
        return new ValidationResult(
                Optional.of(artifact.hash()),
                evidence.summary().rows(),
                results,
                evidence.bands().calibration(),
                rows.ranking(),
                evidence.broken(),
                warnings,
                settings.scan().messages(warnings));
    }

    private double limit(Limit limit) {
        return settings.limit(limit);
    }

    @Override
    public void close() {
        collected.close();
    }
}
