package dev.compileml4j.governance.backtest;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.write.Paragraph;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.stats.grades.Concentration;
import dev.compileml4j.stats.grades.MigrationMatrix;
import dev.compileml4j.stats.inference.WeightSum;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The results as rows of words, for a terminal and for the report alike. A heading that begins with {@code <} is over text. */
public record BacktestTables(GradeTests tests) {
    /** One table, whose first row is its headings. */
    public record Block(String title, List<List<String>> rows, String note) {}

    public List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        tests.overall().ifPresent(all -> blocks.add(jeffreys(all)));
        blocks.add(sinceDevelopment());
        tests.migration().ifPresent(moved -> blocks.add(migration(moved)));
        return blocks;
    }

    public String text(BacktestVerdict verdict) {
        StringBuilder text = new StringBuilder(Paragraph.of("", verdict.summary()));
        verdict.findings().forEach(finding -> text.append(Paragraph.of("- ", finding)));
        verdict.skipped().forEach(why -> text.append(Paragraph.of("Not tested: ", why)));
        tests.weightColumn()
                .ifPresent(column -> text.append("Rates are weighted by ")
                        .append(Records.quote(column))
                        .append(".\n"));
        for (Block block : blocks()) {
            TextTable table = new TextTable(block.rows().get(0).toArray(String[]::new));
            block.rows().stream().skip(1).forEach(row -> table.row(row.toArray(String[]::new)));
            text.append('\n')
                    .append(block.title())
                    .append('\n')
                    .append(table.toString().indent(2))
                    .append(Paragraph.of("  ", block.note()));
        }
        return text.toString();
    }

    private Block jeffreys(GradeTests.PdTest all) {
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("<Grade", "Customers", "Defaults", "Default rate", "PD", "p-value")));
        Stream.concat(tests.byGrade().stream(), Stream.of(all))
                .forEach(test -> rows.add(List.of(
                        test.grade(),
                        whole(test.defaults().total()),
                        whole(test.defaults().count()),
                        TextTable.percent(test.defaultRate(), 2),
                        TextTable.percent(test.pd(), 2),
                        BacktestVerdict.pValue(test.pValue(), ""))));
        return new Block(
                "Jeffreys test of the PDs (2.5.3.1)",
                rows,
                "A small p-value says that the PD is too low. A PD that is too high is not tested.");
    }

    private Block sinceDevelopment() {
        Development before = tests.development();
        Concentration now = tests.concentration();
        List<List<String>> rows = new ArrayList<>(List.of(
                List.of("<Figure", "Now", "At development", "p-value", "<Development is"),
                List.of(
                        "Coefficient of variation",
                        fixed(now.variation()),
                        fixed(before.variation()),
                        BacktestVerdict.pValue(tests.concentrationPValue(), ""),
                        before.variationSource()),
                List.of(
                        "Herfindahl index",
                        fixed(now.herfindahl()),
                        fixed(new Concentration(now.grades(), before.variation()).herfindahl()),
                        "",
                        "")));
        if (!Double.isNaN(tests.auc().auc())) {
            rows.add(
                    1,
                    List.of(
                            "AUC of the grades",
                            fixed(tests.auc().auc()),
                            fixed(before.auc()),
                            BacktestVerdict.pValue(tests.aucPValue(), ""),
                            before.aucSource()));
        }
        tests.byExposure()
                .ifPresent(
                        amounts -> rows.add(List.of("The same, by exposure", fixed(amounts.herfindahl()), "", "", "")));
        return new Block(
                "Ranking (2.5.4.1) and concentration (2.5.5.3)",
                rows,
                BacktestVerdict.concentrationNote(tests)
                        .orElse("A small p-value says that the figure is worse than at development."));
    }

    private Block migration(Migration moved) {
        MigrationMatrix matrix = moved.matrix();
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(List.of("<From", "Rows"), tests.labels(), List.of("Default", "Left"))
                .flatMap(List::stream)
                .toList());
        for (int from = 0; from < matrix.grades(); from++) {
            WeightSum all = matrix.starters().get(from);
            List<String> row = new ArrayList<>(List.of(tests.labels().get(from), whole(all.rows())));
            for (int to = 0; to < matrix.grades(); to++) {
                row.add((matrix.pValue(from, to) < tests.significance() ? "*" : "") + percent(matrix.share(from, to)));
            }
            row.add(percent(moved.defaulted().get(from).weight() / all.weight()));
            row.add(percent(moved.left().get(from).weight() / all.weight()));
            rows.add(row);
        }
        return new Block(
                "Migration, in percent of each grade (2.5.5.1 and 2.5.5.2)",
                rows,
                "The bandwidth is " + fixed(matrix.upperBandwidth()) + " for downgrades and "
                        + fixed(matrix.lowerBandwidth()) + " for upgrades. "
                        + "A star marks a cell that holds significantly more than its neighbour towards the diagonal. "
                        + "New customers, who are in no row: " + whole(moved.newcomers()) + ".");
    }

    private static String percent(double share) {
        return TextTable.percent(share, 1).replace("%", "");
    }

    private static String whole(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static String fixed(double figure) {
        return Double.isNaN(figure) ? "-" : String.format(Locale.ROOT, "%.3f", figure);
    }
}
