package dev.compileml4j.governance;

import dev.compileml4j.data.Problem;
import dev.compileml4j.governance.cutoffs.CutoffBasis;
import dev.compileml4j.governance.cutoffs.CutoffCsv;
import dev.compileml4j.governance.cutoffs.CutoffCurve;
import dev.compileml4j.governance.cutoffs.CutoffText;
import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import java.util.List;
import java.util.Optional;

/** A {@link CutoffCurve} as a caller sees it. */
record CutoffResult(String artifactHash, CutoffCurve curve, List<BrokenColumn> brokenFeed, List<String> warnings)
        implements CutoffTable {

    @Override
    public Optional<String> weightColumn() {
        return curve.basis().weightColumn();
    }

    @Override
    public List<CutoffFigures> byScore() {
        return curve.scores().stream().<CutoffFigures>map(this::at).toList();
    }

    @Override
    public List<CutoffFigures> byBand() {
        return curve.bandEdges().stream().<CutoffFigures>map(this::at).toList();
    }

    @Override
    public Optional<CutoffFigures> underPolicy() {
        return curve.line().map(line -> at(line.referFrom()));
    }

    private FiguresOnCurve at(long cutoff) {
        return new FiguresOnCurve(curve, cutoff);
    }

    @Override
    public List<String> notes() {
        return curve.basis().notes();
    }

    @Override
    public List<Problem> problems() {
        return curve.problems();
    }

    @Override
    public String toJson() {
        CutoffBasis basis = curve.basis();
        return JsonWriter.indented(Json.object()
                .with("artifact_hash", artifactHash)
                .with("broken_feed", Json.array(brokenFeed, MeasureJson::of))
                .with("warnings", Json.array(warnings, Json::of))
                .with("notes", Json.array(notes(), Json::of))
                .with("approved_when", "latent_int < cutoff")
                .with("rows", basis.rows())
                .with("rows_with_outcome", basis.rowsWithOutcome())
                .with("weight_column", MeasureJson.orNull(basis.weightColumn(), Json::of))
                .with("exposure_column", MeasureJson.orNull(basis.exposureColumn(), Json::of))
                .with("lgd", MeasureJson.orNull(basis.exposureColumn(), column -> Json.of(basis.lossGivenDefault())))
                .with("score_step", basis.scoreStep())
                .with("policy", MeasureJson.orNull(curve.line(), this::policy))
                .with(
                        "bands",
                        Json.array(curve.bandEdges(), cutoff -> at(cutoff).toJson()))
                .with("scores", Json.array(curve.scores(), cutoff -> at(cutoff).toJson())));
    }

    private Json policy(ApprovalLine line) {
        return Json.object()
                .with("refer_from", at(line.referFrom()).toJson())
                .with("cutoff", at(line.cutoff()).toJson());
    }

    @Override
    public String toCsv() {
        return CutoffCsv.of(curve);
    }

    @Override
    public String toText() {
        return CutoffText.of(curve);
    }
}
