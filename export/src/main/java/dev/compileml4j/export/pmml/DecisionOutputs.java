package dev.compileml4j.export.pmml;

import static dev.compileml4j.export.pmml.PmmlMarkup.apply;
import static dev.compileml4j.export.pmml.PmmlMarkup.number;
import static dev.compileml4j.export.pmml.PmmlMarkup.text;
import static dev.compileml4j.export.pmml.PmmlMarkup.when;

import dev.compileml4j.runtime.Action;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decision;
import dev.compileml4j.runtime.Reason;
import dev.compileml4j.runtime.Score;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.spec.Calibration;
import dev.compileml4j.runtime.spec.PolicyRules;
import dev.compileml4j.scoring.output.DecisionField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.dmg.pmml.DataType;
import org.dmg.pmml.Expression;
import org.dmg.pmml.FieldRef;
import org.dmg.pmml.OpType;
import org.dmg.pmml.Output;
import org.dmg.pmml.OutputField;
import org.dmg.pmml.ResultFeature;

/** The output fields, under the names of the columns that {@code score} writes. Each is a step of exact arithmetic. */
final class DecisionOutputs {
    private final DistinctNames names;
    private final Output output = new Output();
    private final Map<String, Function<Decision, Optional<String>>> answers = new LinkedHashMap<>();

    DecisionOutputs(Artifact artifact, RankedCodes codes, int topK, DistinctNames names) {
        this.names = names;
        ArtifactContent content = Artifacts.content(artifact);

        // A double, since an engine's integers may have only 32 bits.
        String raw =
                add(DecisionField.RAW_MICRO, DataType.DOUBLE, Score::rawMicro).requireName();
        Expression clamped = apply(
                "min",
                apply("max", new FieldRef(raw), number(0)),
                number(content.model().microScale()));
        String micro = derive(DecisionField.LATENT_MICRO, DataType.INTEGER, Score::latentMicro, clamped);
        Expression doubled = apply("+", apply("*", number(2), new FieldRef(micro)), number(content.ratio()));
        Expression rounded = apply("floor", apply("/", doubled, number(2 * content.ratio())));
        String latent = derive(DecisionField.LATENT_INT, DataType.INTEGER, Score::latentInt, rounded);

        StepLookup bands = new StepLookup(latent, content.bands().cutoffsInt());
        List<String> labels = content.bands().labels();
        labels.forEach(label -> XmlText.checked("the band", label));
        List<Integer> indexes = IntStream.range(0, labels.size()).boxed().toList();
        derive(DecisionField.BAND_IDX, DataType.INTEGER, Score::bandIndex, bands.of(indexes, DataType.INTEGER));
        derive(DecisionField.BAND, DataType.STRING, Score::band, bands.of(labels, DataType.STRING));

        Expression calibrated =
                PdExpression.of(content.calibrationOrIdentity(), content.model().microScale(), micro);
        String ppm = derive(DecisionField.PD_PPM, DataType.INTEGER, Score::pdPpm, calibrated);
        Expression pd = apply("/", new FieldRef(ppm), number(Calibration.PPM));
        derive(DecisionField.PD, DataType.DOUBLE, score -> ShortestDouble.plain(score.pd()), pd);

        content.points().ifPresent(points -> {
            Expression left = apply("-", number(points.offset()), new FieldRef(latent));
            derive(
                    DecisionField.POINTS,
                    DataType.INTEGER,
                    score -> score.points().orElseThrow(),
                    left);
        });
        content.policy().ifPresent(policy -> addAction(policy, latent));
        addReasons(codes, Math.min(topK, codes.adverseCodes().size()));
        derive(DecisionField.ARTIFACT_HASH, DataType.STRING, score -> artifact.hash(), text(artifact.hash()));
    }

    Output output() {
        return output;
    }

    /** By each field that is a column of {@code score}, the runtime's value as text. It is empty for an unused rank. */
    Map<String, Function<Decision, Optional<String>>> answers() {
        return answers;
    }

    private void addAction(PolicyRules policy, String latent) {
        List<String> actions = List.of(Action.APPROVE.spelling(), Action.REFER.spelling(), Action.DECLINE.spelling());
        derive(
                DecisionField.ACTION,
                DataType.STRING,
                score -> score.action().orElseThrow().spelling(),
                new StepLookup(latent, List.of(policy.referFrom(), policy.cutoff())).of(actions, DataType.STRING));
    }

    /** A reason is the engine's ranked code, until the marker is reached. Some engines fill the unused ranks with the last code. */
    private void addReasons(RankedCodes codes, int ranks) {
        boolean shared = codes.adverseCodes().entrySet().stream()
                .anyMatch(code -> !code.getKey().equals(code.getValue()));
        String previous = null;
        String previousRanked = null;
        for (int rank = 1; rank <= ranks; rank++) {
            String ranked = add("ranked_code_" + rank, DataType.STRING)
                    .setResultFeature(ResultFeature.REASON_CODE)
                    .setRank(rank)
                    .requireName();
            Expression code =
                    shared ? PmmlMarkup.mapping(ranked, codes.adverseCodes(), DataType.STRING) : new FieldRef(ranked);
            code = when(apply("notEqual", new FieldRef(ranked), text(codes.marker())), code);
            if (previous != null && previousRanked != null) {
                code = when(apply("notEqual", new FieldRef(ranked), new FieldRef(previousRanked)), code);
                code = when(apply("isNotMissing", new FieldRef(previous)), code);
            }
            code = when(apply("isNotMissing", new FieldRef(ranked)), code);
            previousRanked = ranked;
            String column = DecisionField.ADVERSE_CODE.columnName().replace("%s", Integer.toString(rank));
            previous = transformed(add(column, DataType.STRING), code);
            int before = rank - 1;
            answers.put(
                    previous,
                    decision -> decision.adverseReasons().stream()
                            .skip(before)
                            .findFirst()
                            .map(Reason::code));
        }
    }

    private String derive(DecisionField column, DataType type, Function<Score, ?> answer, Expression expression) {
        return transformed(add(column, type, answer), expression);
    }

    private static String transformed(OutputField field, Expression expression) {
        return field.setResultFeature(ResultFeature.TRANSFORMED_VALUE)
                .setExpression(expression)
                .requireName();
    }

    private OutputField add(DecisionField column, DataType type, Function<Score, ?> answer) {
        OutputField field = add(column.columnName(), type).setResultFeature(ResultFeature.PREDICTED_VALUE);
        answers.put(
                field.requireName(),
                decision -> Optional.of(answer.apply(decision.score()).toString()));
        return field;
    }

    private OutputField add(String name, DataType type) {
        OpType use = type == DataType.STRING ? OpType.CATEGORICAL : OpType.CONTINUOUS;
        OutputField field = new OutputField(names.claim(name), use, type);
        output.addOutputFields(field);
        return field;
    }
}
