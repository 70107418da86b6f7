package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.monitor.DriftJson;
import dev.compileml4j.governance.monitor.PopulationShift;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The public view of a {@link PopulationShift}. */
record DriftResult(PopulationShift shift) implements Drift {
    @Override
    public String artifactHash() {
        return shift.artifactHash();
    }

    @Override
    public double bandPsi() {
        return shift.bands().psi();
    }

    @Override
    public Map<String, Double> featurePsi() {
        Map<String, Double> byName = new LinkedHashMap<>();
        shift.features()
                .forEach(feature ->
                        byName.put(feature.name(), feature.stability().psi()));
        return Collections.unmodifiableMap(byName);
    }

    @Override
    public double shiftPoints() {
        return shift.scoreShift().total().points();
    }

    @Override
    public Map<String, Double> featureShiftPoints() {
        return shift.scoreShift().featurePoints();
    }

    @Override
    public List<String> warnings() {
        return shift.warnings();
    }

    @Override
    public List<Problem> problems() {
        return shift.problems();
    }

    @Override
    public List<BrokenColumn> brokenFeed() {
        return BrokenColumn.of(shift.brokenFeed());
    }

    @Override
    public String toJson() {
        return JsonWriter.indented(DriftJson.of(shift));
    }
}
