package dev.compileml4j.parity.pmml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jpmml.evaluator.EvaluationException;
import org.jpmml.evaluator.Evaluator;
import org.jpmml.evaluator.InputField;
import org.jpmml.evaluator.LoadingModelEvaluatorBuilder;
import org.jpmml.evaluator.OutputField;

/** JPMML-Evaluator, used as its manual says. It runs any {@code ModelVerification} as it loads the file. */
final class PmmlEngine {
    private final Evaluator evaluator;

    PmmlEngine(String xml) throws Exception {
        evaluator = new LoadingModelEvaluatorBuilder()
                .load(new ByteArrayInputStream(xml.getBytes(UTF_8)))
                .build();
        evaluator.verify();
    }

    List<String> inputNames() {
        return evaluator.getInputFields().stream().map(InputField::getName).toList();
    }

    List<String> outputNames() {
        return evaluator.getOutputFields().stream().map(OutputField::getName).toList();
    }

    /** The outputs that have a value, with numbers in plain digits. It is empty if the engine reports an error. */
    Optional<Map<String, String>> evaluate(Map<String, ?> record) {
        Map<String, ?> results;
        try {
            Map<String, Object> arguments = new HashMap<>();
            evaluator
                    .getInputFields()
                    .forEach(field -> arguments.put(field.getName(), field.prepare(record.get(field.getName()))));
            results = evaluator.evaluate(arguments);
        } catch (EvaluationException | IllegalArgumentException e) {
            return Optional.empty();
        }
        Map<String, String> outputs = new LinkedHashMap<>();
        for (String name : outputNames()) {
            Object value = results.get(name);
            if (value != null) {
                outputs.put(name, value instanceof Number number ? plain(number) : (String) value);
            }
        }
        return Optional.of(outputs);
    }

    static String plain(Number number) {
        return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
    }
}
