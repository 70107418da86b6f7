package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.text.Tokenizer;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonField;
import dev.compileml4j.runtime.json.JsonReader;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One row that a user typed, which is scored by the same rules as a row of a table.
 *
 * @param origin what messages call the row
 */
public record TypedRow(String origin, String text, Form form) {
    public enum Form {
        /** Comma-separated values, in the order of the artifact's inputs. */
        INPUTS,
        /** The same, in the order of its numeric features. */
        FEATURES,
        /** A JSON object of the inputs. */
        JSON
    }

    /** The record, if it was given as JSON. */
    public Optional<Row> record() {
        return form == Form.JSON ? Optional.of(Row.fromJson(text)) : Optional.empty();
    }

    /** Gives {@code result} a block of this one row. */
    public ScanSummary score(Decider decider, ScanDepth depth, Consumer<ScoredBlock> result) {
        Artifact artifact = decider.artifact();
        boolean encoded = form == Form.FEATURES;
        List<String> names = encoded ? artifact.featureNames() : artifact.inputNames();
        Records row = Records.of(origin, names, form == Form.JSON ? members(decider) : values(artifact, names));
        Binding binding = new Binding(Artifacts.content(artifact).features(), row.header(), encoded);
        FeedCheck check = new FeedCheck(artifact, row.header(), List.of());
        ScoredBlock block = new ScoredBlock(decider, binding, check, 1);
        block.fill(row, List.of(), depth);
        block.handRejectionsTo((records, index, fault) -> {
            throw fault;
        });
        result.accept(block);
        return new ScanSummary(check, block.counts(), 0, List.of());
    }

    /** The runtime judges the record first, since it reports every fault and not only the first. */
    private List<String> members(Decider decider) {
        decider.encode(Row.fromJson(text));
        JsonField record = JsonField.root(JsonReader.read(text));
        return decider.artifact().inputNames().stream()
                .map(name -> record.get(name).optional().map(TypedRow::cell).orElse(""))
                .toList();
    }

    private static String cell(JsonField member) {
        if (member.value() instanceof Json.Real real) {
            return ShortestDouble.plain(real.value());
        }
        return member.value() instanceof Json.Text string ? string.value() : JsonWriter.compact(member.value());
    }

    private List<String> values(Artifact artifact, List<String> names) {
        List<String> values = names.isEmpty() && text.isBlank() ? List.of() : Tokenizer.split(origin, text);
        if (values.size() != names.size()) {
            throw wrongCount(artifact, names, values.size());
        }
        return values;
    }

    private TableException wrongCount(Artifact artifact, List<String> names, int given) {
        boolean encoded = form == Form.FEATURES;
        Sentence sentence =
                Sentence.of("got " + given + (given == 1 ? " value" : " values") + ", but the artifact takes "
                        + names.size() + (encoded ? " features: " : " inputs: ") + Records.quote(names)
                        + ". Separate them with commas, and leave a missing one empty; inspect lists them all");
        if (!encoded && given == artifact.featureNames().size()) {
            sentence =
                    sentence.then(". If these are the numeric features, pass ").then(Setting.ENCODED);
        }
        return new TableException(
                Problem.of(ScanCode.WRONG_VALUE_COUNT, sentence).inFile(origin));
    }
}
