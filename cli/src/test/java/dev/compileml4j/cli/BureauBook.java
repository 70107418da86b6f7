package dev.compileml4j.cli;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Seeded applicants with the traps of a real bureau file. Most have no savings, which is the worst amount. Both no
 * inquiries and many are risky. Two columns count late payments, and two have the code -9 for no bureau file.
 */
final class BureauBook {
    static final List<String> HEADER = List.of(
            "loan_id",
            "savings",
            "inquiries",
            "late_30",
            "late_90",
            "never_late_pct",
            "file_months",
            "income",
            "housing",
            "age",
            "weight",
            "bad");

    /** Fixes the shapes that the tests rely on, and has no wording. */
    static final String RECIPE = """
            outcome: {column: bad}
            ignore: [loan_id, weight]
            include: [age]
            pairs: [[income, late_30]]
            columns:
              savings: {cuts: [0, 5000], direction: -1}
              inquiries: {cuts: [0, 3], direction: 0}
              late_30: {direction: 1}
              late_90: {direction: 1}
              never_late_pct: {special: {-9: no bureau file}, direction: -1}
              file_months: {special: {-9: no bureau file}, direction: -1}
              income: {direction: -1}
              age: {cuts: [29], direction: -1}
            """;

    static final String WORDING = """
            {"savings": {"code": "SAVINGS", "negative": "Savings are low.", "missing": "Savings are not known."},
             "inquiries": {"code": "INQUIRIES", "low": "Too few inquiries.", "high": "Too many inquiries.", "missing": "Inquiries are not known."},
             "late_30": {"code": "LATE", "negative": "Payments were late.", "missing": "Late payments are not known."},
             "late_90": {"code": "LATE", "negative": "Payments were very late.", "missing": "Very late payments are not known."},
             "never_late_pct": {"code": "TRADES", "low": "Few accounts were never late.", "missing": "Accounts are not known.",
                                "special": {"-9": {"code": "NO_FILE", "message": "There is no bureau file."}}},
             "file_months": {"code": "HISTORY", "low": "The history is short.", "missing": "The history is not known.",
                             "special": {"-9": {"code": "NO_FILE", "message": "There is no bureau file."}}},
             "income": {"code": "INCOME", "low": "Income is low.", "missing": "Income wasn't stated, or \\"checked\\"."},
             "housing": {"code": "HOUSING", "negative": "The kind of housing.", "missing": "Housing is not known.",
                         "groups": [{"labels": ["Rent"], "message": "The home is rented."}]},
             "age": {"code": "AGE", "low": "The applicant is young.", "missing": "Age is not known."}}
            """;

    private static final List<String> HOUSING = List.of("own", "family", "rent");

    private BureauBook() {}

    static String csv(int rows, long seed) {
        Random random = new Random(seed);
        StringBuilder csv = new StringBuilder(String.join(",", HEADER)).append('\n');
        for (int row = 0; row < rows; row++) {
            int savings = random.nextInt(10) < 6 ? 0 : 100 * (1 + random.nextInt(100));
            int inquiries = random.nextInt(4) == 0 ? 0 : 1 + random.nextInt(5);
            int late30 = Math.max(0, random.nextInt(8) - 4);
            int late90 = Math.max(0, random.nextInt(6) - 3);
            boolean noFile = random.nextInt(12) == 0;
            int neverLate = 50 + random.nextInt(51);
            int months = 6 + random.nextInt(200);
            int income = 1000 * (15 + random.nextInt(80));
            boolean noIncome = random.nextInt(12) == 0;
            int housing = random.nextInt(HOUSING.size());
            int age = 19 + random.nextInt(50);
            double logOdds = -3.2
                    + (savings == 0 ? 1.3 : savings <= 5000 ? 0.4 : 0)
                    + (inquiries == 0 ? 1.1 : inquiries > 3 ? 1.0 : 0)
                    + 0.4 * late30
                    + 0.6 * late90
                    + (noFile ? 1.5 : (75 - neverLate) / 30.0 + (100 - months) / 130.0)
                    + (noIncome ? 1.0 : (55_000 - income) / 50_000.0 + (income < 40_000 && late30 > 0 ? 0.8 : 0))
                    + 0.5 * (housing - 1)
                    + (age < 30 ? 2.0 : -0.4);
            boolean bad = random.nextDouble() < 1 / (1 + StrictMath.exp(-logOdds));
            csv.append(Stream.of(
                                    "L" + row,
                                    savings,
                                    inquiries,
                                    late30,
                                    late90,
                                    noFile ? -9 : neverLate,
                                    noFile ? -9 : months,
                                    noIncome ? "" : income,
                                    HOUSING.get(housing),
                                    age,
                                    0.5 * (1 + housing),
                                    bad ? 1 : 0)
                            .map(String::valueOf)
                            .collect(Collectors.joining(",")))
                    .append('\n');
        }
        return csv.toString();
    }
}
