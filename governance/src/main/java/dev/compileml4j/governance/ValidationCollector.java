package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Setting;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.governance.Check.Kind;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.governance.scan.ScanEvidence;
import dev.compileml4j.governance.validate.ArtifactChecks;
import dev.compileml4j.governance.validate.BadRateCheck;
import dev.compileml4j.governance.validate.BandCheck;
import dev.compileml4j.governance.validate.BenchmarkCheck;
import dev.compileml4j.governance.validate.CalibrationCheck;
import dev.compileml4j.governance.validate.ChampionRows;
import dev.compileml4j.governance.validate.CheckResult;
import dev.compileml4j.governance.validate.ChurnCheck;
import dev.compileml4j.governance.validate.CoverageCheck;
import dev.compileml4j.governance.validate.FidelityCheck;
import dev.compileml4j.governance.validate.GateLimits;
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
    private final Optional<ChampionRows> champion;
    private final RowCollector collected;

    ValidationCollector(EvidenceScan scan, ValidationSettings settings, Optional<SourceModel> model) {
        this.artifact = scan.decider().artifact();
        this.settings = settings;
        results = checkAlone(artifact, settings);
        reconciliation = new ReconciliationCheck(scan.content());
        scan.requireOutcomes();
        fidelity = model.map(source -> new FidelityCheck(source, scan));
        champion = settings.champion().map(bind -> bind.apply(scan));
        collected = new RowCollector(scan, settings.championGini().isPresent() || champion.isPresent());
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
        champion.ifPresent(scores -> scores.add(block));
        collected.add(block);
        reconciliation.add(block);
    }

    ValidationResult finish(ScanEvidence evidence) {
        ValidationRows rows = collected.finish(evidence);
        long seed = settings.seed();
        settings.onStage().accept("Reconciling every row");
        results.put(Kind.RECONCILIATION, reconciliation.run(rows));

        settings.onStage().accept("Checking the bands");
        GateLimits limits = settings.gateLimits();
        results.put(Kind.FIDELITY, fidelity(rows, limits));
        results.put(Kind.BANDS, new BandCheck(rows, limits).run());
        results.put(Kind.BAD_RATES, BadRateCheck.run(rows, limits));
        results.put(Kind.CHURN, new ChurnCheck(rows, limits).run(settings.nameOf(Limit.MAX_PSI), seed));
        results.put(Kind.CALIBRATION, CalibrationCheck.run(rows, limits));

        settings.onStage().accept("Adding noise to the reasons");
        results.put(Kind.REASON_STABILITY, new StabilityCheck(rows).run(limits, settings.nameOf(Limit.NOISE), seed));

        settings.onStage().accept("Comparing with the benchmark");
        results.put(Kind.BENCHMARK, new BenchmarkCheck(rows, limits).run(settings.championGini(), champion, seed));

        List<Problem> warnings = new ArrayList<>(evidence.warnings());
        fidelity.ifPresent(check -> warnings.addAll(check.warnings()));

        return new ValidationResult(
                Optional.of(artifact.hash()),
                evidence.summary().rows(),
                evidence.weightColumn(),
                settings.strict(),
                results,
                evidence.bands().calibration(),
                rows.ranking(),
                BrokenColumn.of(evidence.broken()),
                List.copyOf(warnings),
                settings.scan().messages(warnings));
    }

    private CheckResult fidelity(ValidationRows rows, GateLimits limits) {
        return fidelity.isPresent()
                ? fidelity.get().run(rows, limits)
                : CheckResult.skipped(
                        "It needs the source model: give " + settings.scan().nameOf(Setting.MODEL) + ".");
    }

    @Override
    public void close() {
        collected.close();
    }
}
