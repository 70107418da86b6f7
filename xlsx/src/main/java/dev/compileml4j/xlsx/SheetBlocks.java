package dev.compileml4j.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.TableSource.DecimalMark;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.block.CellBlock;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TypedLines;
import dev.compileml4j.data.text.PeekedText;
import dev.compileml4j.data.text.TextBlocks;
import dev.compileml4j.data.text.TextFile;
import dev.compileml4j.xlsx.SheetRows.SheetRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The blocks of one sheet. A record's line is the number of its row. */
final class SheetBlocks implements BlockSource {
    private static final int SCAN_ROWS = 1_000;
    private static final int SCAN_WEIGHT = 1 << 20;
    private static final Problem TOTALS = Problem.of(
            TableCode.NOT_A_RECORD,
            "the row's formula sums up the column above it, but records follow. Delete the row, or save the table without subtotals");

    private final TableSource source;
    private final Workbook workbook;
    private final SheetChoice choice;
    private final ScaledColumns scales;
    private final FormulaRows formulaRows;
    private final SheetRows rows;
    private final SheetText text;
    private final TextBlocks screen;
    private final Header header;
    private final Tally hidden = new Tally();
    private final Tally repeating = new Tally();
    private long lastLine;

    private SheetBlocks(
            TableSource source, Workbook workbook, SheetChoice choice, SheetSurvey survey, ScaledColumns scales)
            throws IOException {
        this.source = source;
        this.workbook = workbook;
        this.choice = choice;
        this.scales = scales;
        formulaRows = survey.formulaRows();
        String table = workbook.nameOf(choice.sheet());
        rows = new SheetRows(
                workbook, choice.sheet(), survey, source.decimalMark().orElse(DecimalMark.POINT));
        text = new SheetText(rows);
        screen = new TextBlocks(
                source.withName(table).withEncoding(UTF_8).withDelimiter(','),
                TextFile.open(text, UTF_8),
                formulaRows::isTotals);
        Header found = screen.header();
        header = new Header(
                table,
                found.line(),
                found.names().stream().map(SheetText::asInSheet).toList());
    }

    static BlockSource open(TableSource source) throws IOException {
        Workbook workbook = Workbook.open(source.toString(), source.path());
        try {
            SheetChoice choice = SheetChoice.of(source, workbook);
            SheetSurvey survey = SheetSurvey.of(workbook, choice.sheet());
            ScaledColumns scales = new ScaledColumns();
            if (survey.mayMixScales()) {
                new SheetBlocks(source, workbook, choice, survey, scales).findScales();
            }
            return new SheetBlocks(source, workbook, choice, survey, scales);
        } catch (IOException | RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    /** A pass of its own, since the bare numbers may come first. It leaves the workbook open. */
    private void findScales() throws IOException {
        try (rows) {
            for (CellBlock block = screen.read(SCAN_ROWS, SCAN_WEIGHT);
                    block.rows() > 0;
                    block = screen.read(SCAN_ROWS, SCAN_WEIGHT)) {
                for (int row = 0; row < block.rows(); row++) {
                    Optional<SheetRow> own = text.claim(block.line(row));
                    if (faultOf(block, row) == null) {
                        own.ifPresent(scales::add);
                    }
                }
            }
        } finally {
            screen.close();
        }
    }

    private @Nullable Problem faultOf(CellBlock screened, int row) {
        Problem fault = screened.fault(row);
        return fault == null && formulaRows.isTotals(screened.line(row)) ? TOTALS : fault;
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public CellBlock read(int maxRows, int maxWeight) {
        CellBlock screened = screen.read(maxRows, maxWeight);
        TypedLines.Builder block = new TypedLines.Builder(header.size());
        for (int row = 0; row < screened.rows(); row++) {
            lastLine = screened.line(row);
            Optional<SheetRow> own = text.claim(lastLine);
            Problem fault = faultOf(screened, row);
            if (fault != null) {
                block.addBad(
                        lastLine,
                        screened.texts(row).stream().map(SheetText::asInSheet).toList(),
                        fault);
            } else if (own.isPresent()) {
                block.add(lastLine, scales.valuesOf(own.get()));
                hidden.countIf(own.get().hidden(), lastLine);
                repeating.countIf(own.get().repeats(), lastLine);
            } else {
                block.addBlank(lastLine);
            }
        }
        return block.build();
    }

    @Override
    public List<Problem> notes() {
        List<Problem> notes = new ArrayList<>(choice.note().stream().toList());
        notes.addAll(screen.notes());
        rows.leftOvers().ifPresent(lines -> notes.add(note(TableCode.FOOTER_SKIPPED, lines)));
        List<String> hiddenNames = IntStream.range(0, header.size())
                .filter(column -> header.isNamed(column) && rows.isHidden(column))
                .mapToObj(header::name)
                .toList();
        if (!hiddenNames.isEmpty()) {
            notes.add(note(
                    WorkbookCode.HIDDEN_CELLS_READ,
                    "hidden columns are read like the rest: " + Records.quote(hiddenNames)));
        }
        if (hidden.count > 0) {
            notes.add(note(
                    WorkbookCode.HIDDEN_CELLS_READ,
                    "rows that are hidden or filtered out are read like the rest: " + hidden));
        }
        if (repeating.count > 0) {
            notes.add(note(
                    WorkbookCode.MERGED_CELLS_REPEATED,
                    "a merged cell's value is read in each of its rows, which filled " + repeating));
        }
        return notes;
    }

    private Problem note(Enum<?> code, String sentence) {
        return Problem.of(code, sentence).inFile(header.table());
    }

    @Override
    public double fractionRead() {
        return (double) lastLine / rows.lastRow();
    }

    @Override
    public void close() {
        try (workbook;
                rows) {
            screen.close();
        } catch (IOException e) {
            throw PeekedText.failure(source, 0, e);
        }
    }

    /** Records of one kind, for a warning. */
    private static final class Tally {
        long count;
        long firstLine;

        void countIf(boolean applies, long line) {
            if (applies && count++ == 0) {
                firstLine = line;
            }
        }

        @Override
        public String toString() {
            return count == 1 ? "line " + firstLine : count + " rows, from line " + firstLine;
        }
    }
}
