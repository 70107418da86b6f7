package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.monitor.DriftText;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@link PopulationShift} as a caller sees it. */
record DriftResult(
        String artifactHash,
        PopulationShift shift,
        List<BrokenColumn> brokenFeed,
        List<Problem> problems,
        List<String> warnings)
        implements Drift {
    @Override
    public String summary() {
        return shift.verdict().summary();
    }

    @Override
    public List<DriftAlert> alerts() {
        return shift.verdict().alerts().stream().map(DriftAlert::of).toList();
    }

    @Override
    public DriftSlice overall() {
        return DriftSlice.of(shift.whole());
    }

    @Override
    public List<DriftSlice> periods() {
        return shift.periods().stream().map(DriftSlice::of).toList();
    }

    @Override
    public List<DriftSlice> segments() {
        return shift.segments().stream().map(DriftSlice::of).toList();
    }

    @Override
    public List<DriftSlice> periodSegments() {
        return shift.periodSegments().stream().map(DriftSlice::of).toList();
    }

    @Override
    public double bandPsi() {
        return shift.whole().bands().psi();
    }

    @Override
    public Map<String, Double> featurePsi() {
        return overall().featurePsi();
    }

    @Override
    public double shiftPoints() {
        return shift.whole().scoreShift().map(gap -> gap.total().points()).orElse(Double.NaN);
    }

    @Override
    public Map<String, Double> featureShiftPoints() {
        return overall().featureShiftPoints();
    }

    @Override
    public Optional<Estimate> referenceApprovalRate() {
        return DriftSlice.approvalRate(shift.reference());
    }

    @Override
    public Optional<Estimate> currentApprovalRate() {
        return DriftSlice.approvalRate(shift.current());
    }

    @Override
    public Optional<Estimate> referenceGini() {
        return shift.reference().ranking().map(found -> DriftSlice.estimate(found.gini()));
    }

    @Override
    public String toJson() {
        return JsonWriter.indented(new DriftJson(shift).of(artifactHash, brokenFeed, warnings));
    }

    @Override
    public String toText() {
        return DriftText.of(shift);
    }
}
