package dev.compileml4j.export.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.compileml4j.export.OnnxExport;
import dev.compileml4j.runtime.Artifact;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An exported model on ONNX Runtime, with its default optimisations. */
final class OnnxSession implements AutoCloseable {
    private static final OrtEnvironment ENVIRONMENT =
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);

    private final List<String> inputNames;
    private final OrtSession session;

    OnnxSession(Artifact artifact, int topK) throws OrtException {
        this.inputNames = artifact.inputNames();
        this.session = ENVIRONMENT.createSession(
                OnnxExport.of(artifact).withReasons(topK).model());
    }

    /** Each record's outputs by name. A field is a Double, or for a column of text a String. */
    List<Map<String, Object>> decide(List<List<Object>> records) throws OrtException {
        Map<String, OnnxTensor> feed = new HashMap<>();
        for (int input = 0; input < inputNames.size(); input++) {
            int at = input;
            Stream<Object> cells = records.stream().map(record -> record.get(at));
            Object column = records.get(0).get(at) instanceof String
                    ? cells.toArray(String[]::new)
                    : cells.mapToDouble(Double.class::cast).toArray();
            feed.put(inputNames.get(at), OnnxTensor.createTensor(ENVIRONMENT, column));
        }
        List<Map<String, Object>> rows = Stream.<Map<String, Object>>generate(LinkedHashMap::new)
                .limit(records.size())
                .toList();
        try (OrtSession.Result result = session.run(feed)) {
            for (String name : session.getOutputNames()) {
                Object column = result.get(name).orElseThrow().getValue();
                for (int row = 0; row < rows.size(); row++) {
                    rows.get(row).put(name, Array.get(column, row));
                }
            }
        } finally {
            feed.values().forEach(OnnxTensor::close);
        }
        return rows;
    }

    @Override
    public void close() throws OrtException {
        session.close();
    }
}
