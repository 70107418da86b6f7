package dev.compileml4j.xlsx;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;

/** The codes of a workbook's own refusals and warnings. */
enum WorkbookCode {
    NOT_XLSX,
    WORKBOOK_ENCRYPTED,
    WORKBOOK_DAMAGED,
    WORKBOOK_TOO_LARGE,
    NO_SUCH_SHEET,
    SEVERAL_SHEETS,
    NOT_CALCULATED,

    // Warnings.
    SHEET_CHOSEN,
    HIDDEN_CELLS_READ,
    MERGED_CELLS_REPEATED;

    TableException refusal(String table, String cause) {
        return new TableException(Problem.of(this, cause).inFile(table));
    }

    /** For a file that breaks the format's rules. */
    static TableException damage(String table, String how) {
        return WORKBOOK_DAMAGED.refusal(
                table,
                "the workbook is cut short or damaged: " + how + ". Copy it again, or open it and save it again");
    }
}
