package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.stats.read.WeightColumn;
import java.util.Optional;
import java.util.OptionalInt;

/** Each row's weight: from the column that the user names, or else the one that the artifact records, or else 1. */
final class RowWeights {
    private static final Sentence BY_DEFAULT =
            Sentence.of(". The column is read because the artifact was compiled with its weights");

    private final Header header;
    private final OptionalInt column;
    private final WeightColumn weights;
    private final Optional<String> recorded;
    private final boolean stated;

    RowWeights(EvidenceScan scan, Optional<String> statedColumn) {
        header = scan.table().header();
        recorded = scan.provenance().weightColumn();
        stated = statedColumn.isPresent();
        column = statedColumn.or(() -> recorded.filter(name -> header.find(name).isPresent())).stream()
                .mapToInt(name -> scan.table().numberColumn(name, Setting.WEIGHT_COLUMN))
                .findFirst();
        weights = new WeightColumn(column);
        if (column.isPresent()) {
            scan.table().checkRows(this::of);
        }
    }

    double of(Records records, int row) {
        try {
            return weights.of(records, row);
        } catch (BadRowException fault) {
            throw stated ? fault : records.badRow(row, fault.problem().then(BY_DEFAULT));
        }
    }

    /** As the table spells it. */
    Optional<String> columnName() {
        return column.stream().mapToObj(header::name).findFirst();
    }

    /** Whether the column is used because the artifact records it. */
    boolean byDefault() {
        return column.isPresent() && !stated;
    }

    /** A warning if the artifact was compiled with weights, and none are read. */
    Optional<Problem> warning() {
        return recorded.filter(name -> column.isEmpty())
                .map(name -> Problem.of(
                        EvidenceCode.WEIGHTS_NOT_USED,
                        Sentence.of("The artifact was compiled with the weights in " + Records.quote(name)
                                        + ". The table has no such column, so each row counts once at every cutoff. If"
                                        + " it has weights, name them with ")
                                .then(Setting.WEIGHT_COLUMN)));
    }

    /** For a table in which no row has any weight. */
    TableException allZero() {
        String name = columnName().orElseThrow();
        Sentence fault = Sentence.of("every weight in " + Records.quote(name) + " is 0, so no row counts. Check ");
        return new TableException(header.problem(EvidenceCode.NO_ROWS, name, fault.then(Setting.WEIGHT_COLUMN)));
    }
}
