package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.NumberSyntax;
import dev.compileml4j.formats.read.CategoryLabels;
import dev.compileml4j.formats.source.ModelCode;
import dev.compileml4j.formats.source.OneHotInput;
import dev.compileml4j.formats.source.OneHotInput.Dummy;
import dev.compileml4j.formats.source.SourceModel;
import dev.compileml4j.runtime.contract.LabelRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one-hot columns that a table still has, of inputs that are now read as labels. Where it has all of an input's and
 * no column of labels, as the table that trained the model does, this adds that column.
 */
public final class OneHotColumns {
    private record DummyColumn(int column, Optional<String> label) {}

    private record InputColumns(OneHotInput input, List<DummyColumn> dummies) {}

    private final Header own;
    private final Header extended;
    private final List<InputColumns> inputs = new ArrayList<>();
    private final List<InputColumns> added = new ArrayList<>();

    /** The inputs whose added column has a gap only because the row's one-hot cells are all 0. */
    private final Set<String> withUnnamedLabel = new ConcurrentSkipListSet<>();

    public OneHotColumns(SourceModel model, Header header) {
        own = header;
        for (OneHotInput input : model.facts().oneHot()) {
            List<DummyColumn> dummies = new ArrayList<>();
            for (Dummy dummy : input.dummies()) {
                ModelColumns.ifPresent(dummy.feature(), model.naming(), header)
                        .ifPresent(column -> dummies.add(new DummyColumn(
                                column, dummy.label().map(label -> asWritten(label, header.name(column))))));
            }
            inputs.add(new InputColumns(input, dummies));
            if (dummies.size() == input.dummies().size()
                    && ModelColumns.ifPresent(input.name(), model.naming(), header)
                            .isEmpty()) {
                added.add(new InputColumns(input, dummies));
            }
        }
        Stream<String> names = added.stream().map(each -> each.input.name());
        extended = added.isEmpty()
                ? header
                : Header.of(
                        header.table(),
                        Stream.concat(header.names().stream(), names).toList());
    }

    /** A column's name still has the spaces that a library saved as underscores. */
    private static String asWritten(String label, String column) {
        boolean endsInLabel = column.replace(' ', '_').endsWith(label);
        return endsInLabel ? column.substring(column.length() - label.length()) : label;
    }

    /** The table's header, and then the added columns. */
    public Header header() {
        return extended;
    }

    /** The same records, with the added columns. */
    public Records extend(Records block) {
        if (added.isEmpty() || block.cells() instanceof WithLabels) {
            return block;
        }
        CellBlock cells = new WithLabels(block.cells());
        return new Records(
                extended, cells, block.syntax(), block.firstIndex(), block.offset(), block.size(), block.lone());
    }

    /**
     * Refuses a row whose one-hot cells say something else than its label, since the model was trained on those cells.
     *
     * @param input its position among the model's one-hot inputs
     * @param value what the model reads for the row's label
     */
    void requireAgreement(int input, Records block, int row, FeatureColumn labels, double value) {
        InputColumns columns = inputs.get(input);
        if (Double.isNaN(value)
                && added.contains(columns)
                && columns.dummies.stream().allMatch(dummy -> dummy.label.isPresent())) {
            withUnnamedLabel.add(columns.input.name());
        }
        for (DummyColumn dummy : columns.dummies) {
            boolean hot =
                    dummy.label.map(label -> labels.isSpeltAs(value, label)).orElse(Double.isNaN(value));
            if (!LabelRule.truth(block.text(row, dummy.column)).equals(Optional.of(hot))) {
                Sentence complaint = Sentence.of("should be " + (hot ? 1 : 0) + " in this row, if it is one of the"
                                + " one-hot columns of " + Records.quote(columns.input.name()) + ". They hold 0 or 1,"
                                + " and a row has 1 in one of them at most. If it is not, list those that are in ")
                        .then(Setting.ONE_HOT);
                throw block.badCell(row, dummy.column, ModelCode.NOT_ONE_HOT, complaint);
            }
        }
    }

    List<Problem> warnings() {
        return withUnnamedLabel.stream()
                .map(name -> ModelCode.NOT_ONE_HOT
                        .of(Sentence.of("in some rows every one-hot column of " + Records.quote(name)
                                        + " is 0, which is"
                                        + " read as a gap. If they have a label whose column was dropped, name it in ")
                                .then(Setting.ONE_HOT))
                        .inFile(own.table())
                        .inColumn(name))
                .toList();
    }

    /** An added cell's position is negative, and says which row and which added column it is. */
    private final class WithLabels implements CellBlock {
        private final CellBlock cells;

        WithLabels(CellBlock cells) {
            this.cells = cells;
        }

        @Override
        public int cell(int row, int column) {
            return column < own.size() ? cells.cell(row, column) : ~(row * added.size() + column - own.size());
        }

        @Override
        public String text(int cell) {
            if (cell >= 0) {
                return cells.text(cell);
            }
            int row = ~cell / added.size();
            InputColumns columns = added.get(~cell % added.size());
            return columns.dummies.stream()
                    .filter(dummy -> LabelRule.truth(cells.text(cells.cell(row, dummy.column)))
                            .orElse(false))
                    .findFirst()
                    .map(dummy -> dummy.label.orElse(""))
                    .orElseGet(() -> columns.input.dropped().orElse(""));
        }

        @Override
        public boolean isMissing(int cell) {
            return cell >= 0 ? cells.isMissing(cell) : text(cell).isEmpty();
        }

        @Override
        public double number(int cell, NumberSyntax syntax) {
            if (cell >= 0) {
                return cells.number(cell, syntax);
            }
            String label = text(cell);
            return CategoryLabels.isNumeral(label) ? Double.parseDouble(label) : Double.NaN;
        }

        @Override
        public int rows() {
            return cells.rows();
        }

        @Override
        public int weight() {
            return cells.weight();
        }

        @Override
        public long line(int row) {
            return cells.line(row);
        }

        @Override
        public @Nullable Problem fault(int row) {
            return cells.fault(row);
        }

        @Override
        public Map<Integer, Sentence> unusable(int row) {
            return cells.unusable(row);
        }

        @Override
        public boolean isBlank(int row) {
            return cells.isBlank(row);
        }

        @Override
        public List<String> texts(int row) {
            return cells.texts(row);
        }
    }
}
