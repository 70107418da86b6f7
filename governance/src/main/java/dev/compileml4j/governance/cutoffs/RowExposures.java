package dev.compileml4j.governance.cutoffs;

import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Amount;
import dev.compileml4j.data.number.Notation;
import dev.compileml4j.data.number.Units;
import dev.compileml4j.governance.scan.EvidenceCode;
import dev.compileml4j.scoring.scan.ScoredTable;
import java.util.Optional;

/** Each row's exposure: a plain number, or money in one currency. */
public final class RowExposures {
    private static final double GREATEST = 1e100;

    private final int column;
    private final String columnName;
    private Notation notation = Notation.PLAIN;

    public RowExposures(ScoredTable table, String name) {
        column = table.numberColumn(name, Setting.EXPOSURE_COLUMN);
        columnName = table.header().name(column);
        // Workers see the rows in any order, so they hold a cell only to its own currency.
        table.checkRows((records, row) -> read(records, row, notationOf(records, row)));
    }

    /** Call it in the table's order. The first currency is the column's, and another refuses the table. */
    public double next(Records records, int row) {
        if (notation.unit().isEmpty()) {
            notation = notationOf(records, row);
        }
        return read(records, row, notation);
    }

    private Notation notationOf(Records records, int row) {
        if (!Double.isNaN(records.numberOrNaN(row, column)) || records.isMissing(row, column)) {
            return Notation.PLAIN;
        }
        return Amounts.describe(records, row, column)
                .map(Amount::unit)
                .filter(unit -> !unit.isEmpty() && Units.isMoney(unit))
                .map(unit -> new Notation(unit, Optional.empty()))
                .orElse(Notation.PLAIN);
    }

    private double read(Records records, int row, Notation written) {
        double exposure = Amounts.read(records, row, column, written);
        if (!(exposure >= 0 && exposure <= GREATEST)) {
            Sentence fault = Sentence.of("is not an exposure. ")
                    .then(Setting.EXPOSURE_COLUMN)
                    .then(" needs an amount of 0 or more in every row");
            throw records.badCell(row, column, EvidenceCode.NOT_AN_EXPOSURE, fault);
        }
        return exposure;
    }

    /** As the table spells it. */
    String columnName() {
        return columnName;
    }
}
