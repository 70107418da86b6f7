package dev.compileml4j.export.pmml;

import java.util.List;
import org.dmg.pmml.Constant;
import org.dmg.pmml.DataType;
import org.dmg.pmml.Discretize;
import org.dmg.pmml.DiscretizeBin;
import org.dmg.pmml.Expression;
import org.dmg.pmml.Interval;

/**
 * Step functions of an integer field.
 *
 * @param starts where each step but the first begins, in order. A step that ends where it begins is left out
 */
record StepLookup(String field, List<Long> starts) {
    /** There is one more value than there are starts. */
    Expression of(List<?> values, DataType type) {
        Discretize steps = new Discretize(field).setDataType(type);
        Interval open = new Interval().setClosure(Interval.Closure.CLOSED_OPEN);
        Object value = values.get(0);
        for (int step = 1; step < values.size(); step++) {
            long start = starts.get(step - 1);
            boolean empty = step < starts.size() && starts.get(step) == start;
            if (!empty && !values.get(step).equals(value)) {
                steps.addDiscretizeBins(new DiscretizeBin(value, open.setRightMargin(PmmlMarkup.whole(start))));
                open = new Interval().setClosure(Interval.Closure.CLOSED_OPEN).setLeftMargin(PmmlMarkup.whole(start));
                value = values.get(step);
            }
        }
        return steps.hasDiscretizeBins()
                ? steps.addDiscretizeBins(new DiscretizeBin(value, open))
                : new Constant(value).setDataType(type);
    }
}
