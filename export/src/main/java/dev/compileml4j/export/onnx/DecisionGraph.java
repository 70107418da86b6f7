package dev.compileml4j.export.onnx;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.export.problems.ExportCode;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import dev.compileml4j.runtime.tables.ModelTables;
import dev.compileml4j.scoring.output.DecisionColumns;
import dev.compileml4j.scoring.output.DecisionField;
import dev.compileml4j.scoring.output.Detail;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The whole model: a tensor for each column of a record, and one for each column that {@code score} writes. */
public final class DecisionGraph {
    /** The first operator set with regular expressions, and the version of the file format that came with it. */
    private static final int OPERATOR_SET = 20;

    private static final int IR_VERSION = 9;

    private final Artifact artifact;
    private final int topK;
    private final DecisionColumns columns;
    private final GraphWriter graph;
    private final List<String> outputNames = new ArrayList<>();

    /** With up to {@code topK} reasons on each side. */
    public DecisionGraph(Artifact artifact, int topK) {
        ArtifactContent content = Artifacts.content(artifact);
        requireExportable(artifact, content);
        this.artifact = artifact;
        this.topK = topK;
        this.columns = DecisionColumns.of(artifact, DecisionColumns.Medium.CSV, Detail.CONTRIBUTIONS, topK);
        this.graph = new GraphWriter(artifact.inputNames());
        addOutputs(content);
    }

    private static void requireExportable(Artifact artifact, ArtifactContent content) {
        if (!artifact.exactAttribution()) {
            String fault = "the artifact has trees of depth " + content.model().depth()
                    + ", and the ONNX export is made of tables, which hold depth 2. Compile with ";
            throw ExportCode.EXPLAIN_NOT_EXACT.refusal(Sentence.of(fault).then(Setting.DEPTH, "2"));
        }
        List<String> names = artifact.inputNames();
        if (names.isEmpty() || names.stream().anyMatch(name -> name.isEmpty() || name.indexOf(0) >= 0)) {
            throw ExportCode.ONNX_INPUT_UNSUPPORTED.refusal(
                    "an ONNX model needs at least one input, and each needs a name without the character NUL");
        }
    }

    private void addOutputs(ArtifactContent content) {
        InputNodes inputs = new InputNodes(graph, content.features());
        Tensor zeros = inputs.zeros();
        // Adding the zeros makes every result wait for the checks, even in a runtime that skips unused nodes.
        Tensor features = inputs.features().plus(zeros.asReal());
        ScoreNodes score = new ScoreNodes(ModelTables.of(content), features);
        GradeNodes grade = new GradeNodes(content, score.rawMicro);
        ReasonNodes reasons = new ReasonNodes(content, score.halfMicro);
        int ranks = (int) columns.list().stream()
                .filter(column -> column.field() == DecisionField.ADVERSE_CODE)
                .count();
        Optional<ReasonNodes.Side> adverse = ranks == 0 ? Optional.empty() : Optional.of(reasons.side(true, ranks));
        Optional<ReasonNodes.Side> favorable = adverse.map(unused -> reasons.side(false, ranks));
        Optional<NoticeNodes> notice = content.policy()
                .map(unused -> new NoticeNodes(content, features, inputs.states(), score.halfMicro, grade.latentInt));
        for (DecisionColumns.Column column : columns.list()) {
            int index = column.index();
            Tensor value = switch (column.field()) {
                case BAND -> grade.band();
                case LATENT_INT -> grade.latentInt;
                case PD -> grade.pd();
                case PD_PPM -> grade.pdPpm;
                case RAW_MICRO -> score.rawMicro;
                case POINTS -> grade.points();
                case ADVERSE_CODE -> adverse.orElseThrow().codes().columns(index);
                case ADVERSE_IMPACT -> adverse.orElseThrow().impacts().columns(index);
                case FAVORABLE_CODE -> favorable.orElseThrow().codes().columns(index);
                case FAVORABLE_IMPACT -> favorable.orElseThrow().impacts().columns(index);
                case FEATURE_IMPACT -> reasons.impacts.columns(index);
                case ARTIFACT_HASH -> graph.texts(List.of(artifact.hash())).at(zeros);
                case MISSING, UNSEEN, OUT_OF_RANGE -> inputs.names(column.field(), zeros);
                case ACTION -> grade.action();
                case NOTICE_CODE -> notice.orElseThrow().codes.columns(index);
                case NOTICE_MESSAGE -> notice.orElseThrow().messages.columns(index);
                case NOTICE_IMPACT -> notice.orElseThrow().impacts.columns(index);
                case BAND_IDX, LATENT_MICRO, UNSEEN_COUNT ->
                    throw new IllegalStateException(column + " is only in SQL");
            };
            outputNames.add(graph.output(column.name(), typeOf(column.type()), value));
        }
    }

    private static DataType typeOf(DecisionField.Type type) {
        return switch (type) {
            case INTEGER -> DataType.INT64;
            case PROBABILITY -> DataType.DOUBLE;
            case TEXT, NAMES -> DataType.STRING;
        };
    }

    /** The file. */
    public byte[] model() {
        return ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(OPERATOR_SET))
                .setProducerName("compileml4j")
                .addMetadataProps(StringStringEntryProto.newBuilder()
                        .setKey("artifact_hash")
                        .setValue(artifact.hash()))
                .setGraph(graph.build())
                .build()
                .toByteArray();
    }

    /** The kit's files by name. */
    public Map<String, String> parityKit() {
        return new OnnxParityKit(Decider.of(artifact).withTopK(topK), columns, outputNames).files();
    }
}
