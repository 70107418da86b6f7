package dev.compileml4j.scoring.scan;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds an artifact's inputs among a table's columns, and hands their cells to the runtime's encoders. A table holds
 * records unless its source says that it holds features; that is never guessed. Immutable and thread-safe.
 */
public final class Binding {
    private final Features features;
    private final Header header;
    private final BoundInput[] inputs;

    /** Throws a {@link TableException} if a column is absent. */
    public Binding(Features features, Header header, boolean encoded) {
        this.features = features;
        this.header = header;
        int[] columns = find(encoded ? features.names() : recordNames(), encoded);
        inputs = new BoundInput[features.inputs().size()];
        for (int i = 0; i < inputs.length; i++) {
            Input input = features.inputs().get(i);
            inputs[i] = encoded
                    ? new FeatureCells(features.encoder(input), columns)
                    : new RecordCell(features, input, header, columns[i]);
        }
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
                throw refusal(
                        ScanCode.AMBIGUOUS_COLUMN,
                        name,
                        Sentence.of("column " + Records.quote(name) + " matches both " + Records.quote(other) + " and "
                                + Records.quote(names.get(i))
                                + " of the artifact. Give each its own column, with exactly its name"));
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
        if (otherForm.stream().allMatch(name -> header.find(name).isPresent())) {
            String remedy = encoded
                    ? "The table has a record's own columns: leave out "
                    : "The table has the columns of the numeric features: if that is what it holds, pass ";
            return refusal(
                    ScanCode.NO_SUCH_COLUMN, absent.get(0), cause.then(remedy).then(Setting.ENCODED));
        }
        return refusal(ScanCode.NO_SUCH_COLUMN, absent.get(0), cause.then(header.hint(absent.get(0), free)));
    }

    private TableException refusal(ScanCode code, String column, Sentence sentence) {
        return new TableException(
                Problem.of(code, sentence).inFile(header.table()).inColumn(column));
    }

    /**
     * Fills {@code values} with a row's features, and {@code readings} with what each input found, from an offset on.
     *
     * @throws dev.compileml4j.data.block.BadRowException if the row cannot be scored
     */
    public void read(Records records, int row, double[] values, Reading[] readings, int readingsOffset) {
        records.requireWhole(row);
        for (int i = 0; i < inputs.length; i++) {
            readings[readingsOffset + i] = inputs[i].read(records, row, values);
        }
    }

    public Features features() {
        return features;
    }

    public Header header() {
        return header;
    }

    /** The column of an input's own value. */
    int column(int input) {
        return inputs[input].column();
    }

    /** Every column that is read, in the header's order. */
    public int[] columns() {
        return IntStream.range(0, inputs.length)
                .flatMap(input -> inputs[input].columns())
                .distinct()
                .sorted()
                .toArray();
    }

    /** Those that are read as numbers, and so have a say in the decimal mark. */
    public Set<Integer> numberColumns() {
        return IntStream.range(0, inputs.length)
                .filter(input -> inputs[input].readsNumbers())
                .flatMap(input -> inputs[input].columns())
                .boxed()
                .collect(Collectors.toSet());
    }
}
