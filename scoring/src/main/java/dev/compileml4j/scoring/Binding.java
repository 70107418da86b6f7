package dev.compileml4j.scoring;

import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.CellKind;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.runtime.spec.Encoder;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.runtime.spec.Input;
import dev.compileml4j.runtime.spec.MissingPolicy;
import dev.compileml4j.scoring.BoundInput.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How one table gives an artifact's features. Immutable and thread-safe. */
final class Binding {
    private static final Set<String> AFFIRMATIVE = Set.of("true", "t", "yes", "y");

    private final Header header;
    private final BoundInput[] inputs;
    private final int featureCount;
    private final boolean rejectsMissing;

    Binding(Features features, Records sample) {
        this(features, sample.header(), column -> holdsOnlyNumbers(sample, column));
    }

    /** {@code holdsNumbers} tells a text category's codes from its labels, where the column's name does not. */
    Binding(Features features, Header header, IntPredicate holdsNumbers) {
        this.header = header;
        featureCount = features.count();
        rejectsMissing = features.missingPolicy() == MissingPolicy.REJECT;
        List<BoundInput> bound = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        for (Encoder encoder : Encoder.of(features)) {
            BoundInput.bind(encoder, features.names(), header, holdsNumbers)
                    .ifPresentOrElse(
                            bound::add, () -> absent.add(encoder.input().column()));
        }
        inputs = bound.toArray(BoundInput[]::new);
        Set<Integer> taken = claimColumns();
        if (!absent.isEmpty()) {
            throw absence(absent, taken);
        }
        // Beside other columns' labels, 0 and 1 are far likelier to be a database's false and true than our codes.
        if (!reversedFlags().isEmpty() && bound.stream().anyMatch(input -> input.form() == Form.RAW_LABEL)) {
            throw new TableException(header.table() + ": some categories are labels and others are numbers"
                    + reversedFlags() + ". Otherwise give every category as its code");
        }
    }

    /** False for a column that is all missing so far: labels are then the likelier thing to come. */
    private static boolean holdsOnlyNumbers(Records sample, int column) {
        List<CellKind> kinds = IntStream.range(0, sample.size())
                .filter(sample::isWhole)
                .mapToObj(row -> sample.kind(row, column))
                .filter(kind -> kind != CellKind.MISSING)
                .distinct()
                .limit(2)
                .toList();
        return kinds.equals(List.of(CellKind.NUMBER));
    }

    /** Matching without letter case could feed one column to both "age" and "AGE". */
    private Set<Integer> claimColumns() {
        Map<Integer, String> owners = new HashMap<>();
        for (BoundInput input : inputs) {
            String name = input.input().column();
            input.columns().forEach(column -> {
                String other = owners.put(column, name);
                if (other != null) {
                    throw new TableException(header.table() + ": column " + Records.quote(header.name(column))
                            + " matches both " + Records.quote(other) + " and " + Records.quote(name)
                            + " of the artifact. Give each its own column, with exactly its name");
                }
            });
        }
        return owners.keySet();
    }

    private TableException absence(List<String> absent, Set<Integer> taken) {
        List<String> free = IntStream.range(0, header.size())
                .filter(column -> !taken.contains(column))
                .mapToObj(header::name)
                .toList();
        String others = absent.size() == 1 ? "" : " (nor " + Records.quote(absent.subList(1, absent.size())) + ")";
        return new TableException(header.table() + ": no column " + Records.quote(absent.get(0))
                + ", which the artifact needs" + others + ". " + header.hint(absent.get(0), free));
    }

    /**
     * Fills {@code features} from a row, and {@code states} with what each input found, from {@code statesOffset} on.
     *
     * @throws dev.compileml4j.data.read.BadRowException if the row cannot be scored
     */
    void read(Records records, int row, double[] features, CellState[] states, int statesOffset) {
        records.requireWhole(row);
        for (int i = 0; i < inputs.length; i++) {
            CellState state = inputs[i].read(records, row, features);
            if (rejectsMissing) {
                inputs[i].requirePresent(records, row, features, state);
            }
            states[statesOffset + i] = state;
        }
    }

    String table() {
        return header.table();
    }

    int featureCount() {
        return featureCount;
    }

    int inputCount() {
        return inputs.length;
    }

    BoundInput input(int index) {
        return inputs[index];
    }

    Set<Integer> numberColumns() {
        return Stream.of(inputs)
                .filter(input -> input.form() != Form.RAW_LABEL)
                .flatMap(input -> input.columns().boxed())
                .collect(Collectors.toSet());
    }

    /** Says which columns were taken as already encoded, since raw values there would be scored wrongly. */
    Optional<String> note() {
        List<String> encoded = Stream.of(inputs)
                .filter(Binding::isEncoded)
                .map(input -> header.name(input.column()))
                .toList();
        return encoded.isEmpty()
                ? Optional.empty()
                : Optional.of(header.table() + ": read " + Records.quote(encoded)
                        + " as the artifact's own category codes or flagged features, not as raw values"
                        + reversedFlags());
    }

    /** A database writes true as 1, but codes go in order of risk. Empty unless 0 is the code of true somewhere. */
    private String reversedFlags() {
        StringBuilder sentences = new StringBuilder();
        for (BoundInput input : inputs) {
            if (isEncoded(input)
                    && input.input() instanceof Input.TextCategory text
                    && text.labels().size() == 2
                    && AFFIRMATIVE.contains(Input.TextCategory.key(text.labels().get(0)))) {
                sentences.append(". In " + Records.quote(header.name(input.column())) + ", 0 is the code of "
                        + Records.quote(text.labels().get(0)) + ": if it means the opposite, give the labels");
            }
        }
        return sentences.toString();
    }

    private static boolean isEncoded(BoundInput input) {
        return input.form() == Form.CODE || input.form() == Form.FEATURES;
    }
}
