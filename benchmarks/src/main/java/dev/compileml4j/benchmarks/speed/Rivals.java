package dev.compileml4j.benchmarks.speed;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.Map;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** XGBoost, ONNX Runtime and plain C on the same trees and rows, on one thread, with inputs converted beforehand. */
@State(Scope.Thread)
public class Rivals {
    @Param({Workload.PEER, Workload.COMPILED})
    String model = Workload.PEER;

    private int features;
    private float[] values;
    private Booster booster;
    private DMatrix someRows;
    private OrtSession session;
    private Map<String, OnnxTensor> tensor;
    private NativeTrees c;
    private int position;

    @Setup
    public void setUp() throws IOException, InterruptedException, XGBoostError, OrtException {
        Workload.require(
                "1".equals(System.getenv("ORT_DISABLE_TELEMETRY")),
                "set ORT_DISABLE_TELEMETRY=1, as benchmarks/run does");
        Workload work = new Workload(model);
        ArtifactContent content = Artifacts.content(work.decider.artifact());
        features = content.features().count();
        values = work.floats(Workload.ROWS);

        booster = XGBoost.loadModel(XgboostModel.of(content));
        booster.setParam("nthread", 1);
        someRows = new DMatrix(work.floats(Workload.BATCH_ROWS), Workload.BATCH_ROWS, features, Float.NaN);
        work.checkRival("XGBoost", xgboostScoreInPlace());
        work.checkRival("TreeSHAP", xgboostContributions());

        OrtEnvironment onnx = OrtEnvironment.getEnvironment();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            session = onnx.createSession(OnnxModel.of(content), options);
        }
        tensor = Map.of(
                OnnxModel.INPUT,
                OnnxTensor.createTensor(onnx, FloatBuffer.wrap(values), new long[] {Workload.ROWS, features}));
        try (OrtSession.Result result = session.run(tensor)) {
            work.checkRival("ONNX Runtime", (float[][]) result.get(0).getValue());
        }

        c = new NativeTrees(content.model(), work.rows);
        LongBuffer rawMicro = c.score(0, Workload.ROWS);
        for (int r = 0; r < Workload.ROWS; r++) {
            Workload.require(rawMicro.get(r) == work.literal.rawMicro(work.rows[r]), "the C differs on row " + r);
        }
    }

    /** A new matrix for each call, because {@code predict} answers one that it has seen from a cache. */
    @State(Scope.Thread)
    public static class UnseenRows {
        private DMatrix matrix;

        @Setup(Level.Invocation)
        public void convert(Rivals rivals) throws XGBoostError {
            matrix = new DMatrix(rivals.values, Workload.ROWS, rivals.features, Float.NaN);
        }

        @TearDown(Level.Invocation)
        public void dispose() {
            matrix.dispose();
        }
    }

    @Benchmark
    @OperationsPerInvocation(Workload.ROWS)
    public float[][] xgboostScore(UnseenRows rows) throws XGBoostError {
        return booster.predict(rows.matrix, true);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.ROWS)
    public float[][] xgboostScoreInPlace() throws XGBoostError {
        return booster.inplace_predict(values, Workload.ROWS, features, Float.NaN);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.BATCH_ROWS)
    public float[][] xgboostContributions() throws XGBoostError {
        return booster.predictContrib(someRows, 0);
    }

    /** On the same batches as {@link Decisions#batchScore}. */
    @Benchmark
    @OperationsPerInvocation(Workload.BATCH_ROWS)
    public LongBuffer plainCScore() {
        position = (position + Workload.BATCH_ROWS) % Workload.ROWS;
        return c.score(position, Workload.BATCH_ROWS);
    }

    @Benchmark
    @OperationsPerInvocation(Workload.ROWS)
    public int onnxScore() throws OrtException {
        try (OrtSession.Result result = session.run(tensor)) {
            return result.size();
        }
    }
}
