package dev.compileml4j.governance.stats;

import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Outcomes;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Reads outcomes a row at a time by the rules of {@link Outcomes}, keeping only each spelling that it has met. */
public final class OutcomeColumn {
    /** What a row says. */
    public enum Outcome {
        GOOD,
        BAD,
        UNKNOWN
    }

    private final Header header;
    private final int column;
    private final Outcomes spellings;
    private final Map<String, Outcome> known = new HashMap<>();
    private long rows;
    private long unknown;

    OutcomeColumn(Header header, int column, Optional<String> badValue) {
        this.header = header;
        this.column = column;
        this.spellings = new Outcomes(header, column, badValue);
    }

    /** Call it once for each row, in the table's order. */
    public Outcome read(ScoredBlock block, int row) {
        Records records = block.records();
        int recordRow = block.recordRow(row);
        rows++;
        if (records.isMissing(recordRow, column)) {
            unknown++;
            return Outcome.UNKNOWN;
        }
        return known.computeIfAbsent(records.text(recordRow, column), text -> {
            spellings.add(records, recordRow);
            double[] flags = spellings.flags();
            return flags[flags.length - 1] == 1 ? Outcome.BAD : Outcome.GOOD;
        });
    }

    /** What the user should know of the rows read so far. */
    public Optional<String> warning() {
        String subject = header.table() + ": the outcome column " + Records.quote(header.name(column));
        if (unknown < rows && !known.containsValue(Outcome.BAD)) {
            return Optional.of(subject + " has no bad outcome. Check --y-col and --bad-value");
        }
        return unknown == 0
                ? Optional.empty()
                : Optional.of(subject + " is empty in " + unknown + " of " + rows
                        + " rows, which are left out of the figures that need an outcome");
    }
}
