package dev.compileml4j.formats.pmml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.formats.binding.BoundModel;
import dev.compileml4j.formats.file.ModelFile;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.testkit.Repository;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jpmml.evaluator.EvaluationException;
import org.jpmml.evaluator.Evaluator;
import org.jpmml.evaluator.EvaluatorUtil;
import org.jpmml.evaluator.HasProbability;
import org.jpmml.evaluator.ModelEvaluatorBuilder;
import org.jpmml.model.PMMLUtil;

/** A PMML document, and what we and an independent engine predict from it for a table without quoted cells. */
record PmmlText(String xml) {
    /** The target is y: a number, or else the classes 0 and 1. */
    static PmmlText of(String dataFields, String model) {
        String target = model.matches("(?s)[^>]*\"classification\".*")
                ? "optype=\"categorical\" dataType=\"string\"><Value value=\"0\"/><Value value=\"1\"/></DataField>"
                : "optype=\"continuous\" dataType=\"double\"/>";
        return new PmmlText("<PMML xmlns=\"http://www.dmg.org/PMML-4_4\" version=\"4.4\"><Header/>\n<DataDictionary>"
                + dataFields.strip() + "<DataField name=\"y\" " + target + "</DataDictionary>\n" + model + "</PMML>");
    }

    static PmmlText fixture(String path) throws IOException {
        return new PmmlText(Files.readString(Repository.fixture(path)));
    }

    PmmlText replace(String old, String other) {
        if (!xml.contains(old)) {
            throw new IllegalArgumentException("the document has no " + old);
        }
        return new PmmlText(xml.replace(old, other));
    }

    SourceModel read(Path folder) throws IOException {
        return ModelFile.read(Files.writeString(folder.resolve("model.pmml"), xml));
    }

    /** NaN for a row that is refused. */
    double[] predict(Path folder, String csv) throws IOException {
        SourceModel model = read(folder);
        Path file = Files.writeString(folder.resolve("rows.csv"), csv);
        try (TableReader table = TableReader.open(TableSource.of(file).withEmptyRows(TableSource.EmptyRows.KEEP))) {
            BoundModel bound = new BoundModel(model, table.header(), Set.of());
            Records block = table.next();
            return IntStream.range(0, block.size())
                    .mapToDouble(row -> {
                        try {
                            return bound.prediction(block, row);
                        } catch (TableException refused) {
                            return Double.NaN;
                        }
                    })
                    .toArray();
        }
    }

    /** By JPMML-Evaluator: the value, or the probability of the class 1. NaN where it gives none. */
    double[] evaluate(String csv) throws Exception {
        Evaluator engine =
                new ModelEvaluatorBuilder(PMMLUtil.unmarshal(new ByteArrayInputStream(xml.getBytes(UTF_8)))).build();
        List<String[]> lines = csv.lines().map(line -> line.split(",", -1)).toList();
        return lines.stream()
                .skip(1)
                .mapToDouble(cells -> evaluate(engine, lines.get(0), cells))
                .toArray();
    }

    private static double evaluate(Evaluator engine, String[] names, String[] cells) {
        Map<String, Object> record = new HashMap<>();
        for (int i = 0; i < names.length; i++) {
            record.put(names[i], cells[i].isEmpty() ? null : cells[i]);
        }
        try {
            // Prepared here, since the engine would not look at an invalid value that no rule asks for.
            engine.getInputFields()
                    .forEach(field -> record.put(field.getName(), field.prepare(record.get(field.getName()))));
            Object result =
                    engine.evaluate(record).get(engine.getTargetFields().get(0).getName());
            if (result instanceof HasProbability classes) {
                return classes.getCategories().isEmpty() ? Double.NaN : classes.getProbability("1");
            }
            return EvaluatorUtil.decode(result) instanceof Number number ? number.doubleValue() : Double.NaN;
        } catch (EvaluationException e) {
            return Double.NaN;
        }
    }
}
