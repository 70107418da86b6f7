package dev.compileml4j.governance.backtest;

import dev.compileml4j.data.Setting;
import dev.compileml4j.data.write.TextTable;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.grades.MigrationMatrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the tests found, in sentences.
 *
 * @param findings the tests under the significance level
 * @param beyondChance those of them that would still be under it if it were shared among their kind
 * @param skipped each test that has no p-value, with the reason
 */
public record BacktestVerdict(String summary, List<String> findings, List<String> beyondChance, List<String> skipped) {
    /** The test of concentration has no sample size, and rejects any portfolio if the grades began nearly equal. */
    static final double TELLING_RISE_IN_VARIATION = 0.1;

    /** One test, and how many of its kind were made. */
    private record Result(double pValue, int kind, String sentence) {}

    public BacktestVerdict {
        findings = List.copyOf(findings);
        beyondChance = List.copyOf(beyondChance);
        skipped = List.copyOf(skipped);
    }

    public static BacktestVerdict of(GradeTests tests, ScanOptions options) {
        List<Result> results =
                results(tests).filter(result -> !Double.isNaN(result.pValue())).toList();
        List<String> findings = sentences(results, result -> result.pValue() < tests.significance());
        String summary = results.isEmpty()
                ? "No test could be made."
                : String.format(
                        Locale.ROOT,
                        "%d of %d tests have a p-value under %s. Chance alone would give a sound model up to about %.1f.",
                        findings.size(),
                        results.size(),
                        ShortestDouble.plain(tests.significance()),
                        results.size() * tests.significance());
        return new BacktestVerdict(
                summary,
                findings,
                sentences(results, result -> result.pValue() * result.kind() < tests.significance()),
                skipped(tests, options));
    }

    private static List<String> sentences(List<Result> results, Predicate<Result> wanted) {
        return results.stream()
                .filter(wanted)
                .map(result -> result.sentence() + " (p " + pValue(result.pValue(), "= ") + ").")
                .toList();
    }

    /** To three decimals, after the prefix, or as less than the least of those. */
    public static String pValue(double value, String prefix) {
        if (Double.isNaN(value)) {
            return "-";
        }
        return value < 0.001 ? "< 0.001" : String.format(Locale.ROOT, "%s%.3f", prefix, value);
    }

    private static Stream<Result> results(GradeTests tests) {
        List<GradeTests.PdTest> grades = tests.byGrade();
        double variation = tests.concentration().variation();
        Development before = tests.development();
        return Stream.of(
                        tests.overall().stream().map(all -> tooLow("The portfolio's", all, 1)),
                        grades.stream().map(grade -> tooLow("Grade " + grade.grade() + "'s", grade, grades.size())),
                        Stream.of(new Result(
                                tests.aucPValue(),
                                1,
                                String.format(
                                        Locale.ROOT,
                                        "The grades' AUC has fallen from %.3f to %.3f",
                                        before.auc(),
                                        tests.auc().auc()))),
                        tests.migration().stream().flatMap(moved -> migrations(moved.matrix(), tests.labels())),
                        Stream.of(new Result(
                                        tests.concentrationPValue(),
                                        1,
                                        String.format(
                                                Locale.ROOT,
                                                "The grades are more concentrated: their coefficient of variation has risen from %.2f to %.2f",
                                                before.variation(),
                                                variation)))
                                .filter(unused -> variation - before.variation() >= TELLING_RISE_IN_VARIATION))
                .flatMap(Function.identity());
    }

    private static Result tooLow(String whose, GradeTests.PdTest test, int kind) {
        return new Result(
                test.pValue(),
                kind,
                whose + " PD of " + TextTable.percent(test.pd(), 2) + " is too low for a default rate of "
                        + TextTable.percent(test.defaultRate(), 2));
    }

    private static Stream<Result> migrations(MigrationMatrix matrix, List<String> labels) {
        int grades = matrix.grades();
        return IntStream.range(0, grades * grades).mapToObj(cell -> {
            int from = cell / grades;
            int to = cell % grades;
            return new Result(
                    matrix.pValue(from, to),
                    grades * (grades - 1),
                    "More of grade " + labels.get(from) + " ended in " + labels.get(to) + " than in the nearer "
                            + labels.get(to + Integer.signum(from - to)));
        });
    }

    private static List<String> skipped(GradeTests tests, ScanOptions options) {
        List<String> skipped = new ArrayList<>();
        String development = options.nameOf(Setting.DEVELOPMENT);
        if (tests.outcomes().isEmpty()) {
            skipped.add("The PDs and the ranking need outcomes: give " + options.nameOf(Setting.OUTCOME_COLUMN) + ".");
        } else if (!(tests.auc().standardError() > 0)) {
            skipped.add(
                    "The ranking cannot be tested. It needs two defaults and two others, and grades that neither tie nor part them all.");
        } else if (Double.isNaN(tests.development().auc())) {
            skipped.add("The grades' AUC at development is not known: give backtest " + development
                    + " with outcomes, or " + options.nameOf(Setting.DEVELOPMENT_AUC) + ".");
        }
        if (tests.migration().isEmpty()) {
            skipped.add("Migration needs the same customers at a later date, and " + options.nameOf(Setting.ID_COLUMN)
                    + ".");
        }
        if (Double.isNaN(tests.development().variation())) {
            skipped.add("The grades' shares at development are not known: give backtest " + development + ".");
        } else if (Double.isNaN(tests.concentrationPValue())) {
            skipped.add("The grades are exactly equal, so their concentration has no test.");
        }
        return skipped;
    }

    /** Says why a small p-value of concentration is no finding, where that is so. */
    public static Optional<String> concentrationNote(GradeTests tests) {
        boolean slight =
                tests.concentration().variation() - tests.development().variation() < TELLING_RISE_IN_VARIATION;
        return slight && tests.concentrationPValue() < tests.significance()
                ? Optional.of(
                        "The concentration has risen too little to be a finding. Its test rejects almost any portfolio when the grades began nearly equal.")
                : Optional.empty();
    }
}
