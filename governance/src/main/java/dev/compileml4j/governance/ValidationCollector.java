package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.validate.ArtifactChecks;
import dev.compileml4j.governance.validate.BadRateChecks;
import dev.compileml4j.governance.validate.BandCheck;
import dev.compileml4j.governance.validate.BenchmarkCheck;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.governance.validate.ChurnCheck;
import dev.compileml4j.governance.validate.CoverageCheck;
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
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects a scan for validation, and then runs each check with its limits. A new check is added here. */
final class ValidationCollector implements ScanCollector, AutoCloseable {
    private final Artifact artifact;
    private final ValidationSettings settings;
    private final Map<Kind, CheckResult> results;
    private final ReconciliationCheck reconciliation;
    private final Optional<FidelityCheck> fidelity;
    private final RowCollector collected;

    ValidationCollector(EvidenceScan scan, ValidationSettings settings, Optional<SourceModel> model) {
        this.artifact = scan.decider().artifact();
        this.settings = settings;
        results = checkAlone(artifact, settings);
        reconciliation = new ReconciliationCheck(scan.content());
        scan.requireOutcomes();
        fidelity = model.map(source -> new FidelityCheck(source, scan));
        collected = new RowCollector(scan, settings.championGini().isPresent());
    }

    /** The checks that need no table. */
    static Map<Kind, CheckResult> checkAlone(Artifact artifact, ValidationSettings settings) {
        ArtifactContent content = Artifacts.content(artifact);
        Map<Kind, CheckResult> results = new EnumMap<>(Kind.class);
        results.put(Kind.INTEGRITY, ArtifactChecks.integrity(artifact, artifact.toJson()));
        results.put(Kind.REASON_COVERAGE, CoverageCheck.of(content, settings.requireReasons()));
        results.put(Kind.MONOTONE_CONSTRAINTS, ArtifactChecks.monotoneConstraints(content));
        return results;
    }

    @Override
    public void add(ScoredBlock block) {
        fidelity.ifPresent(check -> check.add(block));
        collected.add(block);
        reconciliation.add(block);
    }

    ValidationResult finish(ScanEvidence evidence) {
        ValidationRows rows = collected.finish(evidence);
        long seed = settings.seed();
        settings.onStage().accept("Reconciling every row");
        results.put(Kind.RECONCILIATION, reconciliation.run(rows));

        settings.onStage().accept("Checking the bands");
        results.put(Kind.FIDELITY, fidelity(rows));
        results.put(Kind.BANDS, BandCheck.run(rows, limit(Limit.MAX_TIE_SHARE), limit(Limit.MAX_GINI_LOSS)));
        results.put(Kind.BAD_RATES, BadRateChecks.rise(rows, limit(Limit.SIGNIFICANCE)));
        results.put(Kind.CHURN, ChurnCheck.run(rows, limit(Limit.MAX_CHURN), settings.nameOf(Limit.MAX_CHURN), seed));
        results.put(Kind.CALIBRATION, BadRateChecks.calibration(rows, limit(Limit.SIGNIFICANCE)));

        settings.onStage().accept("Adding noise to the reasons");
        double noise = limit(Limit.NOISE);
        String noiseName = settings.nameOf(Limit.NOISE);
        double leastJaccard = limit(Limit.MIN_JACCARD);
        results.put(Kind.REASON_STABILITY, new StabilityCheck(rows).run(noise, noiseName, leastJaccard, seed));

        settings.onStage().accept("Comparing with the benchmark");
        results.put(Kind.BENCHMARK, new BenchmarkCheck(rows).run(settings.championGini(), seed));

        List<Problem> warnings = new ArrayList<>(evidence.warnings());
        fidelity.ifPresent(check -> warnings.addAll(check.warnings()));

        return new ValidationResult(
                Optional.of(artifact.hash()),
                evidence.summary().rows(),
                results,
                evidence.bands().calibration(),
                rows.ranking(),
                BrokenColumn.of(evidence.broken()),
                List.copyOf(warnings),
                settings.scan().messages(warnings));
    }

    private CheckResult fidelity(ValidationRows rows) {
        return fidelity.isPresent()
                ? fidelity.get().run(rows, limit(Limit.MIN_RANK_AGREEMENT), limit(Limit.MIN_RETENTION))
                : CheckResult.skipped(
                        "It needs the source model: give " + settings.scan().nameOf(Setting.MODEL) + ".");
    }

    private double limit(Limit limit) {
        return settings.limit(limit);
    }

    @Override
    public void close() {
        collected.close();
    }
}
