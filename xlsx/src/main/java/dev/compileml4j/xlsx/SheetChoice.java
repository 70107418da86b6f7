package dev.compileml4j.xlsx;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.xlsx.StoredRows.StoredRow;
import dev.compileml4j.xlsx.Workbook.Sheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The sheet to read: the one that was named, or else the only one that could be meant.
 *
 * @param note says which was taken, if another had something on it
 */
record SheetChoice(Sheet sheet, Optional<Problem> note) {
    static SheetChoice of(TableSource source, Workbook workbook) throws IOException {
        List<Sheet> all = workbook.sheets();
        if (all.isEmpty()) {
            throw WorkbookCode.damage(source.toString(), "it lists no sheet");
        }
        if (source.sheet().isPresent()) {
            return new SheetChoice(named(source, source.sheet().get(), all), Optional.empty());
        }
        return all.size() == 1 ? new SheetChoice(all.get(0), Optional.empty()) : byContent(source, workbook);
    }

    private static Sheet named(TableSource source, String name, List<Sheet> all) {
        Sentence absent = Sentence.of("no sheet " + Records.quote(name) + ", which ")
                .then(Setting.SHEET)
                .then(" names. The sheets are " + names(all));
        return all.stream()
                .filter(sheet -> sheet.name().equals(name))
                .findFirst()
                .or(() -> all.stream()
                        .filter(sheet -> Header.fold(sheet.name()).equals(Header.fold(name)))
                        .findFirst())
                .orElseThrow(() -> refusal(source, WorkbookCode.NO_SUCH_SHEET, absent));
    }

    private static SheetChoice byContent(TableSource source, Workbook workbook) throws IOException {
        List<Sheet> filled = new ArrayList<>();
        List<Sheet> tables = new ArrayList<>();
        for (Sheet sheet : workbook.sheets()) {
            try (StoredRows rows = workbook.rows(sheet)) {
                StoredRow first = rows.next();
                if (first != null) {
                    filled.add(sheet);
                    if (holdsTable(first, rows)) {
                        tables.add(sheet);
                    }
                }
            }
        }
        List<Sheet> candidates = tables.isEmpty() ? filled : tables;
        List<Sheet> visible =
                candidates.stream().filter(sheet -> !sheet.hidden()).toList();
        List<Sheet> best = visible.isEmpty() ? candidates : visible;
        if (best.size() > 1) {
            Sentence several = Sentence.of(
                            "several sheets could hold the table: " + names(candidates) + ". Name one with ")
                    .then(Setting.SHEET);
            throw refusal(source, WorkbookCode.SEVERAL_SHEETS, several);
        }
        Sheet chosen = best.isEmpty() ? workbook.sheets().get(0) : best.get(0);
        filled.remove(chosen);
        Sentence took = Sentence.of("read the sheet " + Records.quote(chosen.name()) + ", and not " + names(filled))
                .then(". To choose, pass ")
                .then(Setting.SHEET);
        Problem note = Problem.of(WorkbookCode.SHEET_CHOSEN, took).inFile(source.toString());
        return new SheetChoice(chosen, filled.isEmpty() ? Optional.empty() : Optional.of(note));
    }

    /** Whether two rows have more than one text, which a cover or a page of notes has not. */
    private static boolean holdsTable(StoredRow first, StoredRows rest) {
        int found = 0;
        for (StoredRow row = first; row != null; row = rest.next()) {
            if ((row.cells().size() > 1 || row.cells().get(0).content() != StoredCell.Content.TEXT) && ++found == 2) {
                return true;
            }
        }
        return false;
    }

    private static String names(List<Sheet> sheets) {
        return Records.quote(sheets.stream().map(Sheet::name).toList());
    }

    private static TableException refusal(TableSource source, WorkbookCode code, Sentence cause) {
        return new TableException(Problem.of(code, cause).inFile(source.toString()));
    }
}
