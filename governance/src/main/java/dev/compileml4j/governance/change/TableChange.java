package dev.compileml4j.governance.change;

import java.util.List;
import java.util.Optional;

/**
 * How one column's table changed, on the union of both artifacts' bins. Amounts are in the {@link RawUnit}, where higher is
 * riskier.
 *
 * @param shift what the whole table moved by, which is counted in the base and in no bin
 */
public record TableChange(String column, double shift, List<Line> lines) {
    /** A line as one artifact's scorecard prints it. */
    public record Worth(double amount, double points) {}

    /**
     * The values that both artifacts treat alike.
     *
     * @param was empty if the old artifact does not read the column, or refuses these values
     * @param move in the new artifact's points too; empty if either artifact refuses these values
     */
    public record Line(String bin, Optional<Worth> was, Optional<Worth> now, Optional<Worth> move) {
        public boolean changed() {
            return move.map(by -> by.amount() != 0).orElse(true);
        }
    }
}
