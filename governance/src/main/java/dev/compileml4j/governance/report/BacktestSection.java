package dev.compileml4j.governance.report;

import dev.compileml4j.governance.backtest.BacktestTables;
import dev.compileml4j.governance.backtest.BacktestVerdict;
import dev.compileml4j.governance.backtest.GradeTests;
import dev.compileml4j.governance.report.markup.HtmlTable;
import java.util.List;

/** The ECB's five tests, with the bands as grades. */
public final class BacktestSection {
    private BacktestSection() {}

    public static Section of(GradeTests tests, BacktestVerdict verdict) {
        Section section = new Section("backtest", "Supervisory back-tests")
                .lead("The tests of the ECB's instructions for reporting validation results, with the bands as grades. "
                        + verdict.summary());
        List<String> found = verdict.beyondChance();
        if (!found.isEmpty()) {
            section.review(found.get(0)
                    + (found.size() > 1 ? " Other back-tests beyond chance: " + (found.size() - 1) + "." : ""));
        }
        if (tests.migration().isEmpty()) {
            section.notExamined("migration between grades");
        }
        for (BacktestTables.Block block : new BacktestTables(tests).blocks()) {
            HtmlTable table = new HtmlTable(block.rows().get(0).toArray(String[]::new));
            block.rows().stream().skip(1).forEach(row -> table.row(row.toArray(String[]::new)));
            section.heading(block.title()).table(table).note(block.note());
        }
        verdict.skipped().forEach(why -> section.note("Not tested: " + why));
        return section;
    }
}
