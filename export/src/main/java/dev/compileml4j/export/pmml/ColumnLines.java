package dev.compileml4j.export.pmml;

import java.util.List;
import org.dmg.pmml.DataField;
import org.dmg.pmml.DerivedField;
import org.dmg.pmml.Expression;
import org.dmg.pmml.Predicate;

/**
 * One column's values, parted into lines. All the values of a line give each of the column's features the same bin. A
 * value that the contract refuses is in no line, so no attribute matches it, and by the standard the record has no score.
 */
sealed interface ColumnLines permits NumberLines, CategoryLines {
    /** A condition that holds for some of the lines, all of which have this value. */
    record LineGroup(Predicate condition, long value) {}

    DataField dataField();

    /** The numbers that no condition holds for, although the runtime scores them. See {@link WidenedFloats}. */
    List<Double> misplacedFloats();

    /** What the conditions and the look-ups read in place of the column, with the steps that lead to it. */
    List<DerivedField> derivedFields();

    /** For each line, the column's features in the order of {@code Input.features}, as the runtime encodes them. */
    List<List<Double>> features();

    /** Conditions on one field, of which the first that holds has the value of the record's line. */
    List<LineGroup> groups(long[] valueByLine);

    /** Gives the value of the record's line, in micro units. */
    Expression lookUp(long[] halfMicroByLine, EntryBudget budget);
}
