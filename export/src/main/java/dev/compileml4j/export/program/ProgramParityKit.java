package dev.compileml4j.export.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.compileml4j.export.parity.ParityFeatures;
import dev.compileml4j.export.parity.ParityRows;
import dev.compileml4j.export.parity.PolicyRows;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.runtime.json.ShortestDouble;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An export with records, the runtime's answers to them, and a harness that shows whether a platform agrees. */
public final class ProgramParityKit {
    private final ProgramTables tables;
    private final ProgramGenerator generator;
    private final KitAnswers answers;
    /** Each line, once, with its answer. */
    private final Map<String, String> lines = new LinkedHashMap<>();

    public ProgramParityKit(ProgramGenerator generator) {
        this.tables = generator.tables;
        this.generator = generator;
        this.answers = new KitAnswers(tables, generator.padsText());
    }

    public Map<String, String> files() {
        List<List<KitValue>> records =
                ParityRows.of(tables.content()).stream().map(this::held).toList();
        records.forEach(this::add);
        records.stream().limit(records.size() / ParityRows.ROUNDS).forEach(this::addInOtherForms);
        IntStream.range(0, tables.inputs().size()).forEach(column -> addWords(records.get(0), column));
        records.stream().filter(this::isSound).findFirst().ifPresent(sound -> {
            addFeatures(sound);
            addUnreadable(sound);
        });
        PolicyRows.of(tables.artifact(), tables.givesNotices()).forEach(record -> addInEveryForm(held(record)));

        Map<String, Object> values = Map.of(
                "count", lines.size(),
                "decimals", generator.takesDecimals(),
                "cobol", generator instanceof CobolGenerator);
        Map<String, String> files = new TreeMap<>(generator.kitSources());
        files.put("records.txt", String.join("\n", lines.keySet()) + "\n");
        files.put("expected.txt", String.join("\n", lines.values()) + "\n");
        files.put("run.sh", generator.render("run.sh", values));
        files.put("README.txt", generator.render("README.txt", values));
        return files;
    }

    private List<KitValue> held(List<Object> record) {
        return record.stream().map(field -> fitting(KitValue.of(field))).toList();
    }

    /** A spelling that would be cut has no answer of the runtime's, so a gap takes its place. */
    private KitValue fitting(KitValue value) {
        return value.held() instanceof String label && !generator.hasRoomFor(label) ? KitValue.MISSING : value;
    }

    private void addInEveryForm(List<KitValue> record) {
        add(record);
        addInOtherForms(record);
        if (isSound(record)) {
            double[] encoded = answers.decider().encode(answers.row(record));
            add(encoded);
            add(ParityFeatures.restated(tables.content().features(), encoded));
        }
    }

    private boolean isSound(List<KitValue> record) {
        return answers.decider().faults(answers.row(record)).isEmpty();
    }

    private void addInOtherForms(List<KitValue> record) {
        add(restated(record, ProgramParityKit::narrowed));
        if (generator.takesDecimals()) {
            add(restated(record, (input, value) -> asDecimal(value, RoundingMode.FLOOR)));
            add(restated(record, (input, value) -> asDecimal(value, RoundingMode.CEILING)));
        }
    }

    private List<KitValue> restated(List<KitValue> record, BiFunction<Input, KitValue, KitValue> form) {
        return IntStream.range(0, record.size())
                .mapToObj(i -> form.apply(tables.inputs().get(i), record.get(i)))
                .toList();
    }

    /** A number as a float, a gap as no value at all, and a boolean as 1 or 0. */
    private static KitValue narrowed(Input input, KitValue value) {
        if (value.held() instanceof Double number) {
            return number.isNaN() ? KitValue.MISSING : KitValue.single(number.floatValue());
        }
        if (value.held() instanceof String label && input instanceof Input.TextCategory text && text.isBoolean()) {
            return LabelRule.truth(label)
                    .map(truth -> KitValue.number(truth ? 1 : 0))
                    .orElse(value);
        }
        return "".equals(value.held()) ? KitValue.MISSING : value;
    }

    /** A number that fits, moved to the decimal on one side of it. */
    private static KitValue asDecimal(KitValue value, RoundingMode side) {
        if (value.held() instanceof Double number && Math.abs(number) <= KitValue.DECIMAL_LIMIT) {
            // From the shortest digits, so that a category such as 0.1 stays itself on both sides.
            return KitValue.decimal(
                    new BigDecimal(ShortestDouble.toString(number)).setScale(KitValue.DECIMAL_PLACES, side));
        }
        return value;
    }

    /** For a column that reads true and false: the language's own two, each word, and one that is neither. */
    private void addWords(List<KitValue> record, int column) {
        Input input = tables.inputs().get(column);
        if (input instanceof Input.TextCategory text ? text.isBoolean() : InputTables.takesText(input)) {
            Stream<KitValue> words = Stream.of(LabelRule.TRUE_KEYS, LabelRule.FALSE_KEYS, List.of("NA", "maybe"))
                    .flatMap(List::stream)
                    .map(KitValue::text);
            Stream.concat(Stream.of(KitValue.bool(true), KitValue.bool(false), KitValue.number(2)), words)
                    .forEach(word -> add(with(record, column, word)));
        }
    }

    private void addFeatures(List<KitValue> sound) {
        double[] encoded = answers.decider().encode(answers.row(sound));
        ParityFeatures.around(tables.content().features(), encoded).forEach(this::add);
    }

    /** A Java String is always text, but C and COBOL can be given the bytes of another encoding. */
    private void addUnreadable(List<KitValue> sound) {
        int column =
                tables.inputs().stream().map(InputTables::takesText).toList().indexOf(true);
        if (generator.takesBytes() && column >= 0) {
            KitValue latin1 = new KitValue(KitValue.spelling("Z\u00fcrich".getBytes(ISO_8859_1)), null);
            lines.put(line("R", with(sound, column, latin1)), "rejected " + (column + 1) + "X");
        }
    }

    private static List<KitValue> with(List<KitValue> record, int column, KitValue value) {
        List<KitValue> changed = new ArrayList<>(record);
        changed.set(column, value);
        return changed;
    }

    private void add(List<KitValue> record) {
        lines.computeIfAbsent(line("R", record), line -> answers.toRecord(record));
    }

    private void add(double[] features) {
        lines.put(line("F", Arrays.stream(features).mapToObj(KitValue::number).toList()), answers.toFeatures(features));
    }

    static String line(String kind, List<KitValue> values) {
        return values.stream().map(value -> " " + value.spelling()).collect(joining("", kind, ""));
    }
}
