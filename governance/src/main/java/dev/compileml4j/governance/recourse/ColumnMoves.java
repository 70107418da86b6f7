package dev.compileml4j.governance.recourse;

import dev.compileml4j.runtime.contract.Input;
import java.util.List;

/** The new values that one changeable column can take. Immutable. */
sealed interface ColumnMoves permits NumberMoves, LabelMoves {
    Input input();

    /** From the lowest value to the highest, or in the order of the labels. */
    List<Move> from(CurrentValue current);
}
