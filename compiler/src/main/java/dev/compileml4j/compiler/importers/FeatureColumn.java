package dev.compileml4j.compiler.importers;

import dev.compileml4j.compiler.importers.source.SourceFeature;
import dev.compileml4j.compiler.importers.source.SourceFeature.Kind;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.read.Records;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;

/** Reads one column's cells as the values of one feature, and counts the labels that the model does not know. */
final class FeatureColumn {
    /** The code of several labels that differ only in their padding, which a table's reader removes. */
    private static final int AMBIGUOUS = -2;

    private final SourceFeature feature;
    private final int column;
    private final Map<String, Integer> codes = new HashMap<>();
    private final LongAdder unseen = new LongAdder();
    private final AtomicReference<String> unseenExample = new AtomicReference<>("");

    FeatureColumn(SourceFeature feature, int column) {
        this.feature = feature;
        this.column = column;
        List<String> labels = feature.labels();
        for (int code = 0; code < labels.size(); code++) {
            String label = labels.get(code);
            String key = feature.kind() == Kind.NUMBER_LABEL ? key(Double.parseDouble(label)) : label.strip();
            codes.merge(key, code, (first, second) -> AMBIGUOUS);
        }
    }

    private static String key(double number) {
        return Double.toHexString(number + 0.0);
    }

    double read(Records block, int row) {
        double value = feature.isLabelled() ? code(block, row) : block.number(row, column);
        if (!feature.accepts(value)) {
            throw block.badCell(
                    row,
                    column,
                    (feature.isLabelled()
                                    ? "is not one of the model's categories"
                                    : "is not a value that the model declares valid")
                            + ", so the model gives no prediction. Correct it, or leave it empty if unknown");
        }
        return value;
    }

    private double code(Records block, int row) {
        String text = block.text(row, column);
        boolean missing = block.isMissing(row, column);
        // A label of the model, such as NA for North America, wins over the missing marker.
        Integer code = switch (feature.kind()) {
            case NUMBER_LABEL -> codes.get(key(block.number(row, column)));
            case BOOLEAN_LABEL -> codes.get(text.toLowerCase(Locale.ROOT));
            default -> text.isEmpty() ? null : codes.get(text);
        };
        if (code == null) {
            if (missing) {
                return Double.NaN;
            }
            unseen.increment();
            unseenExample.updateAndGet(example -> example.isEmpty() ? text : example);
            return SourceFeature.UNSEEN;
        }
        if (code == AMBIGUOUS) {
            throw block.badCell(
                    row,
                    column,
                    "could be several of the model's categories, which differ only in their"
                            + " surrounding spaces. Trim the labels and train again");
        }
        return code;
    }

    Optional<Problem> warning() {
        return unseen.sum() == 0
                ? Optional.empty()
                : Optional.of(CompileCode.CATEGORY_UNKNOWN_TO_MODEL.of("column " + Records.quote(feature.name())
                        + " has a category that the model does not know,"
                        + " such as " + Records.quote(String.valueOf(unseenExample.get())) + ", in " + unseen.sum()
                        + " of its rows. They take the model's own route for an unseen category").inColumn(feature.name()));
    }
}
