package dev.compileml4j.compiler.table;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Amount;
import java.util.Collection;
import java.util.Optional;

/** One text that occurs in a column: what it says as a number, where it was first met, and how often. */
final class Spelling {
    private final String text;
    private final int position;
    private final Optional<Amount> amount;
    private final long firstLine;
    private final long firstIndex;
    private int rows;

    /** @param position among the column's spellings */
    Spelling(String text, int position, Records block, int row, int column) {
        this.text = text;
        this.position = position;
        amount = Amounts.describe(block, row, column);
        firstLine = block.line(row);
        firstIndex = block.index(row);
    }

    static int rowsOf(Collection<Spelling> spellings) {
        return spellings.stream().mapToInt(Spelling::rows).sum();
    }

    String text() {
        return text;
    }

    int position() {
        return position;
    }

    Optional<Amount> amount() {
        return amount;
    }

    String unit() {
        return amount.map(Amount::unit).orElse("");
    }

    /** Empty unless it can be read as a number. */
    Optional<Amount.Value> value() {
        return amount.filter(Amount.Value.class::isInstance).map(Amount.Value.class::cast);
    }

    boolean isDash() {
        return amount.orElse(null) instanceof Amount.Dash;
    }

    int rows() {
        return rows;
    }

    void countRow() {
        rows++;
    }

    /** The problem, placed at the first row that has this text. */
    Problem locate(Problem problem) {
        return firstLine > 0 ? problem.atLine(firstLine) : problem.atRow(firstIndex);
    }
}
