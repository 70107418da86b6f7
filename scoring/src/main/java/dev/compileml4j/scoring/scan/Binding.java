package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.runtime.contract.Encoder;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds an artifact's inputs among a table's columns, and hands their cells to the runtime's encoders. A table holds
 * records unless its source says that it holds features; that is never guessed. Immutable and thread-safe.
 */
public final class Binding {
    private interface CellReader {
        Reading read(Records records, int row, double[] features);
    }

    /** One of the artifact's inputs, tied to the columns that hold it. The first is that of the value itself. */
    private record BoundInput(
            List<Integer> columns, boolean readsNumbers, CellReader reader, Optional<RecordCell> cell) {}

    private final Features features;
    private final Header header;
    private final boolean encoded;
    private final BoundInput[] inputs;
    private final int[][] flags;

    /** Throws a {@link TableException} if a column is absent. */
    public Binding(Features features, Header header, boolean encoded) {
        this.features = features;
        this.header = header;
        this.encoded = encoded;
        int[] columns = find(encoded ? features.names() : recordNames(), encoded);
        inputs = new BoundInput[features.inputs().size()];
        flags = new int[inputs.length][];
        for (int i = 0; i < inputs.length; i++) {
            Input input = features.inputs().get(i);
            flags[i] = input.flags().stream().mapToInt(flag -> flag).toArray();
            inputs[i] = encoded ? asFeatures(input, flags[i], columns) : asRecord(input, columns[i]);
        }
    }

    private BoundInput asRecord(Input input, int column) {
        RecordCell cell = new RecordCell(features, input, header, column);
        return new BoundInput(cell.columns(), !(input instanceof Input.TextCategory), cell::read, Optional.of(cell));
    }

    /** An input that is encoded already has a cell for its own feature, and one for each of its flags. */
    private BoundInput asFeatures(Input input, int[] ownFlags, int[] columnOfFeature) {
        Encoder encoder = features.encoder(input);
        int[] own = IntStream.concat(IntStream.of(input.feature()), IntStream.of(ownFlags))
                .toArray();
        List<Integer> columns =
                IntStream.of(own).mapToObj(feature -> columnOfFeature[feature]).toList();
        return new BoundInput(
                columns,
                true,
                (records, row, values) -> {
                    for (int feature : own) {
                        values[feature] = records.number(row, columnOfFeature[feature]);
                    }
                    Reading reading = encoder.check(values);
                    if (reading.isFault()) {
                        int column = columnOfFeature[encoder.faultyFeature(values)];
                        throw records.badCell(row, column, reading.code(), Sentence.of(reading.complaint()));
                    }
                    return reading;
                },
                Optional.empty());
    }

    private List<String> recordNames() {
        return features.inputs().stream().map(Input::column).toList();
    }

    private int[] find(List<String> names, boolean encoded) {
        int[] columns = new int[names.size()];
        Map<Integer, String> owners = new HashMap<>();
        List<String> absent = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            columns[i] = header.find(names.get(i)).orElse(-1);
            // Matching without letter case could feed one column to both "age" and "AGE".
            String other = columns[i] < 0 ? null : owners.put(columns[i], names.get(i));
            if (other != null) {
                String name = header.name(columns[i]);
                String both = "column " + Records.quote(name) + " matches both " + Records.quote(other) + " and "
                        + Records.quote(names.get(i))
                        + " of the artifact. Give each its own column, with exactly its name";
                throw new TableException(header.problem(TableCode.AMBIGUOUS_COLUMN, name, Sentence.of(both)));
            }
            if (columns[i] < 0) {
                absent.add(names.get(i));
            }
        }
        if (!absent.isEmpty()) {
            throw absence(absent, owners.keySet(), encoded);
        }
        return columns;
    }

    private TableException absence(List<String> absent, Set<Integer> taken, boolean encoded) {
        List<String> free = IntStream.range(0, header.size())
                .filter(column -> !taken.contains(column))
                .mapToObj(header::name)
                .toList();
        String others = absent.size() == 1 ? "" : " (nor " + Records.quote(absent.subList(1, absent.size())) + ")";
        Sentence cause =
                Sentence.of("no column " + Records.quote(absent.get(0)) + ", which the artifact needs" + others + ". ");
        List<String> otherForm = encoded ? recordNames() : features.names();
        String form = encoded
                ? "The table has a record's own columns: leave out "
                : "The table has the columns of the numeric features: if that is what it holds, pass ";
        Sentence remedy = otherForm.stream().allMatch(name -> header.find(name).isPresent())
                ? Sentence.of(form).then(Setting.ENCODED)
                : header.hint(absent.get(0), free);
        return new TableException(header.problem(TableCode.NO_SUCH_COLUMN, absent.get(0), cause.then(remedy)));
    }

    /**
     * Fills {@code values} with a row's features, and {@code readings} with what each input found, from an offset on.
     *
     * @throws dev.compileml4j.data.block.BadRowException if the row cannot be scored
     */
    public void read(Records records, int row, double[] values, Reading[] readings, int readingsOffset) {
        records.requireWhole(row);
        for (int i = 0; i < inputs.length; i++) {
            readings[readingsOffset + i] = read(i, records, row, values);
        }
    }

    /** The same for one input, whose features alone are filled. */
    Reading read(int input, Records records, int row, double[] values) {
        return inputs[input].reader().read(records, row, values);
    }

    public Features features() {
        return features;
    }

    public Header header() {
        return header;
    }

    boolean holdsFeatures() {
        return encoded;
    }

    /** An input's cell; empty in a table of features. */
    Optional<RecordCell> cell(int input) {
        return inputs[input].cell();
    }

    /** The features that are an input's flags. Nobody changes the array. */
    int[] flags(int input) {
        return flags[input];
    }

    /** The column of an input's own value. */
    int column(int input) {
        return inputs[input].columns().get(0);
    }

    /** Every column that is read, in the header's order. */
    public int[] columns() {
        return Stream.of(inputs)
                .flatMap(input -> input.columns().stream())
                .mapToInt(column -> column)
                .distinct()
                .sorted()
                .toArray();
    }

    /** Those that are read as numbers, and so have a say in the decimal mark. */
    public Set<Integer> numberColumns() {
        return Stream.of(inputs)
                .filter(BoundInput::readsNumbers)
                .flatMap(input -> input.columns().stream())
                .collect(Collectors.toSet());
    }
}
