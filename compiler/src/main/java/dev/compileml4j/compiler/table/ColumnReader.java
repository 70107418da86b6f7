package dev.compileml4j.compiler.table;

import dev.compileml4j.compiler.CompileException;
import dev.compileml4j.compiler.learn.Column;
import dev.compileml4j.compiler.problems.CompileCode;
import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.BadRowException;
import dev.compileml4j.data.read.CellKind;
import dev.compileml4j.data.read.Records;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects one feature column in a single pass. Its type is settled by the first block in which it has values. */
final class ColumnReader {
    static final int MAX_CATEGORIES = 10_000;

    private static final double IDENTIFIER_SHARE = 0.9;
    private static final int IDENTIFIER_VALUES = 30;
    private static final int FEW_CODES = 20;
    private static final Pattern DATE = Pattern.compile("(?i)(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d{4}[-/]\\d\\d"
            + "|\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d(\\d\\d)?"
            + "|(\\d\\d?[- ]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[- ]?\\d\\d(\\d\\d)?)"
            + "([T ]\\d.*)?");

    private final String name;
    private final int column;
    private final ColumnType declared;
    private ColumnType type;
    /** Numbers, or indices into {@link #labels}; NaN where missing. */
    private final Doubles cells = new Doubles();

    private final Map<String, Integer> labelIndex = new HashMap<>();
    private final List<Label> labels = new ArrayList<>();
    private int present;
    private int numericCells;
    private @Nullable BadRowException firstText;
    private boolean overflowed;

    private record Label(String text, double number) {}

    ColumnReader(String name, int column, ColumnType declared) {
        this.name = name;
        this.column = column;
        this.declared = declared;
        this.type = declared;
    }

    void add(Records block, int[] rows) {
        if (type == ColumnType.INFERRED) {
            type = infer(block, rows);
        }
        for (int at = 0; at < rows.length && !overflowed; at++) {
            if (block.isMissing(rows[at], column)) {
                cells.add(Double.NaN);
            } else {
                present++;
                cells.add(type == ColumnType.NUMBER ? number(block, rows[at]) : label(block, rows[at]));
            }
        }
    }

    /** The column, or nothing if it cannot be a feature, in which case {@code warnings} hears why. */
    Optional<Column> finish(Consumer<Problem> warnings) {
        Optional<String> useless = declared == ColumnType.INFERRED ? uselessness() : Optional.empty();
        if (useless.isPresent()) {
            warnings.accept(CompileCode.TABLE_NOTE.of("Column " + Records.quote(name) + " " + useless.get() + ", and was left out. Name it in"
                    + " --ignore to confirm that."));
            return Optional.empty();
        }
        double[] values = cells.drain();
        if (type != ColumnType.CATEGORY) {
            return Optional.of(new Column.Numbers(name, values));
        }
        if (numericCells == present) {
            Arrays.setAll(
                    values,
                    row -> Double.isNaN(values[row])
                            ? Double.NaN
                            : labels.get((int) values[row]).number());
            return Optional.of(new Column.Codes(name, values));
        }
        int[] labelOfRow = Arrays.stream(values)
                .mapToInt(index -> Double.isNaN(index) ? Column.Labels.MISSING : (int) index)
                .toArray();
        return Optional.of(
                new Column.Labels(name, labels.stream().map(Label::text).toList(), labelOfRow));
    }

    private ColumnType infer(Records block, int[] rows) {
        int text = 0;
        int numeric = 0;
        for (int row : rows) {
            CellKind kind = block.kind(row, column);
            text += kind == CellKind.TEXT ? 1 : 0;
            numeric += (kind == CellKind.NUMBER || kind == CellKind.DOUBTFUL_NUMBER) ? 1 : 0;
        }
        if (text + numeric == 0) {
            return ColumnType.INFERRED;
        }
        return numeric > text ? ColumnType.NUMBER : ColumnType.CATEGORY;
    }

    private double number(Records block, int row) {
        try {
            return block.number(row, column) + 0.0;
        } catch (BadRowException e) {
            throw declared == ColumnType.INFERRED ? strayCell(e) : e;
        }
    }

    private int label(Records block, int row) {
        String text = block.text(row, column);
        Integer index = labelIndex.get(text);
        if (index == null) {
            index = labels.size();
            labelIndex.put(text, index);
            labels.add(new Label(text, asNumber(block, row)));
            if (labels.size() > MAX_CATEGORIES) {
                overflow(block, row);
            }
        }
        numericCells += Double.isNaN(labels.get(index).number()) ? 0 : 1;
        return index;
    }

    private double asNumber(Records block, int row) {
        try {
            return block.number(row, column) + 0.0;
        } catch (BadRowException e) {
            firstText = firstText == null ? e : firstText;
            return Double.NaN;
        }
    }

    private void overflow(Records block, int row) {
        if (declared != ColumnType.INFERRED || uselessness().isEmpty()) {
            throw new CompileException(block.header().table() + ", line " + block.line(row) + ": column "
                    + Records.quote(name) + " has more than " + MAX_CATEGORIES + " categories, which is the limit."
                    + " Group them into fewer, or leave the column out with --ignore");
        }
        overflowed = true;
        cells.drain();
    }

    private Optional<String> uselessness() {
        if (present == 0) {
            return Optional.of("has no values");
        }
        if (type == ColumnType.NUMBER) {
            return Optional.empty();
        }
        refuseNumbersAmongText();
        if (labels.stream()
                        .filter(label -> DATE.matcher(label.text()).matches())
                        .count()
                > labels.size() / 2) {
            return Optional.of("holds dates, which identify a row and will not recur (turn them into an age or a"
                    + " duration to use them)");
        }
        if (labels.size() >= IDENTIFIER_VALUES && labels.size() >= IDENTIFIER_SHARE * present) {
            return Optional.of("looks like an identifier or free text, since nearly every row has its own value");
        }
        return Optional.empty();
    }

    /** Catches quantities that began with, or are outnumbered by, a home-made missing marker such as "?". */
    private void refuseNumbersAmongText() {
        long numbers =
                labels.stream().filter(label -> !Double.isNaN(label.number())).count();
        if (firstText != null && (numericCells > present / 2 || (numbers > FEW_CODES && numbers > labels.size() / 2))) {
            throw strayCell(firstText);
        }
    }

    private TableException strayCell(BadRowException cause) {
        return new TableException(
                cause.getMessage() + ". The column is otherwise numeric; if it holds categories, name it in"
                        + " --categorical, and if it is no feature, in --ignore",
                cause);
    }
}
