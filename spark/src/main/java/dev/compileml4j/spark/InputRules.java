package dev.compileml4j.spark;

import dev.compileml4j.data.TableSource.Dash;
import dev.compileml4j.data.TableSource.DecimalMark;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about the rows. A null stands for what the user has left unsaid.
 *
 * @param encoded whether they hold the numeric features, and not records
 * @param acceptedShift the columns that may be unlike training
 */
record InputRules(
        boolean encoded,
        boolean keepsRejects,
        List<String> acceptedShift,
        @Nullable DecimalMark decimalMark,
        @Nullable Dash dash)
        implements Serializable {
    static final InputRules NONE = new InputRules(false, false, List.of(), null, null);

    InputRules {
        acceptedShift = List.copyOf(acceptedShift);
    }

    InputRules withEncodedFeatures() {
        return new InputRules(true, keepsRejects, acceptedShift, decimalMark, dash);
    }

    InputRules withRejects() {
        return new InputRules(encoded, true, acceptedShift, decimalMark, dash);
    }

    InputRules withAcceptedShift(List<String> columns) {
        return new InputRules(encoded, keepsRejects, columns, decimalMark, dash);
    }

    InputRules with(DecimalMark mark) {
        return new InputRules(encoded, keepsRejects, acceptedShift, mark, dash);
    }

    InputRules with(Dash meaning) {
        return new InputRules(encoded, keepsRejects, acceptedShift, decimalMark, meaning);
    }
}
