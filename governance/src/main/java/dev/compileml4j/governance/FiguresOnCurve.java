package dev.compileml4j.governance;

import dev.compileml4j.governance.cutoffs.CutoffCurve;
import dev.compileml4j.governance.cutoffs.CutoffMeasure;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** The one implementation of {@link CutoffFigures}. */
record FiguresOnCurve(CutoffCurve curve, long cutoff) implements CutoffFigures {
    @Override
    public OptionalLong cutoffPoints() {
        return curve.points(cutoff);
    }

    @Override
    public Optional<String> band() {
        return curve.bandFrom(cutoff);
    }

    @Override
    public long approvedRows() {
        return curve.approvedRows(cutoff);
    }

    @Override
    public double approvalRate() {
        return curve.figure(CutoffMeasure.APPROVAL_RATE, cutoff);
    }

    @Override
    public OptionalDouble badRate() {
        return figure(CutoffMeasure.BAD_RATE);
    }

    @Override
    public OptionalDouble badsCaught() {
        return figure(CutoffMeasure.BADS_CAUGHT);
    }

    @Override
    public OptionalDouble meanPd() {
        return figure(CutoffMeasure.MEAN_PD);
    }

    @Override
    public OptionalDouble approvedExposure() {
        return figure(CutoffMeasure.APPROVED_EXPOSURE);
    }

    @Override
    public OptionalDouble expectedLoss() {
        return figure(CutoffMeasure.EXPECTED_LOSS);
    }

    @Override
    public OptionalDouble observedLoss() {
        return figure(CutoffMeasure.OBSERVED_LOSS);
    }

    private OptionalDouble figure(CutoffMeasure measure) {
        double figure = curve.figure(measure, cutoff);
        return Double.isNaN(figure) ? OptionalDouble.empty() : OptionalDouble.of(figure);
    }

    Json toJson() {
        Map<String, Json> fields = new LinkedHashMap<>();
        fields.put("cutoff", Json.of(cutoff));
        fields.put(
                "cutoff_points",
                cutoffPoints().isPresent() ? Json.of(cutoffPoints().getAsLong()) : Json.NULL);
        fields.put("band", MeasureJson.orNull(band(), Json::of));
        fields.put("approved_rows", Json.of(approvedRows()));
        for (CutoffMeasure measure : CutoffMeasure.values()) {
            OptionalDouble figure = figure(measure);
            fields.put(measure.field(), figure.isPresent() ? Json.of(figure.getAsDouble()) : Json.NULL);
        }
        return new Json.Obj(fields);
    }

    @Override
    public String toString() {
        return JsonWriter.compact(toJson());
    }
}
