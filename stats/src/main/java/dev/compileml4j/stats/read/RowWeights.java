package dev.compileml4j.stats.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;

/** Each row's weight: from the column that the user names, or else the one that the artifact records, or else 1. */
public final class RowWeights {
    private static final Sentence BY_DEFAULT = Sentence.of(
                    ". The column is read because the artifact was fitted with its weights; ")
            .then(Setting.UNWEIGHTED)
            .then(" counts each row once");

    private final Header header;
    private final WeightColumn weights;
    private final Optional<String> recorded;
    private final boolean stated;

    /** The function finds a column that will be read as numbers, and refuses one that is absent. */
    public RowWeights(
            Header header, WeightChoice choice, Optional<String> recordedColumn, ToIntFunction<String> numberColumn) {
        this.header = header;
        recorded = recordedColumn.filter(name -> !choice.unweighted());
        stated = choice.column().isPresent();
        weights = new WeightColumn(
                choice
                        .column()
                        .or(() -> recorded.filter(name -> header.find(name).isPresent()))
                        .stream()
                        .mapToInt(numberColumn)
                        .findFirst());
    }

    /** As {@link WeightColumn#of}. */
    public double of(Records records, int row) {
        try {
            return weights.of(records, row);
        } catch (BadRowException fault) {
            throw stated ? fault : records.badRow(row, fault.problem().then(BY_DEFAULT));
        }
    }

    public OptionalInt column() {
        return weights.column();
    }

    /** As the table spells it. */
    public Optional<String> columnName() {
        return column().stream().mapToObj(header::name).findFirst();
    }

    /** Whether the column is used because the artifact records it. */
    public boolean byDefault() {
        return column().isPresent() && !stated;
    }

    /** A warning if the artifact was fitted with weights, and the table has none. */
    public Optional<Problem> warning() {
        return recorded.filter(name -> column().isEmpty())
                .map(name -> header.problem(
                        OutcomeCode.WEIGHTS_NOT_USED,
                        name,
                        Sentence.of(
                                        "has no column " + Records.quote(name)
                                                + ", whose weights the artifact was fitted with, so each row counts once. If the table has weights, name them with ")
                                .then(Setting.WEIGHT_COLUMN)
                                .then("; if it needs none, say so with ")
                                .then(Setting.UNWEIGHTED)));
    }

    /** For a table in which no row has any weight. */
    public TableException allZero() {
        String name = columnName().orElseThrow();
        Sentence fault = Sentence.of("every weight in " + Records.quote(name) + " is 0, so no row counts. Check ");
        return new TableException(header.problem(OutcomeCode.NO_WEIGHT, name, fault.then(Setting.WEIGHT_COLUMN)));
    }
}
