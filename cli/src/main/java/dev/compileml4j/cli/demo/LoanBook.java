package dev.compileml4j.cli.demo;

import dev.compileml4j.runtime.Row;
import dev.compileml4j.stats.logistic.Logistic;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;

/** Invents personal loans. The same seed gives the same loans on every JVM. */
final class LoanBook {
    static final String ID = "loan_id";
    static final String AGE_GROUP = "age_group";
    static final String OUTCOME = "status";
    static final List<String> HEADER = List.of(
            ID,
            "bureau_score",
            "annual_income",
            "loan_amount",
            "term_months",
            "debt_to_income",
            "card_utilization",
            "late_payments_2y",
            "inquiries_6m",
            "years_employed",
            "housing",
            "purpose",
            AGE_GROUP,
            OUTCOME);

    private static final List<Choice> HOUSING = List.of(
            new Choice("own", 0.16, -0.35), new Choice("mortgage", 0.42, -0.15), new Choice("rent", 0.42, 0.25));
    private static final List<Choice> PURPOSES = List.of(
            new Choice("debt consolidation", 0.38, 0.1),
            new Choice("car", 0.2, -0.35),
            new Choice("home improvement", 0.17, -0.2),
            new Choice("medical", 0.1, 0.25),
            new Choice("education", 0.07, 0),
            new Choice("small business", 0.08, 0.8));

    // The algorithms of java.util.Random are part of its specification.
    private final Random random;
    private final double stress;

    /** @param stress how far borrowers' finances have worsened, in standard deviations */
    LoanBook(long seed, double stress) {
        random = new Random(seed);
        this.stress = stress;
    }

    /** Rows in the order of {@link #HEADER}, with an empty cell for a missing value. */
    List<List<String>> loans(int firstId, int count) {
        List<List<String>> rows = new ArrayList<>();
        for (int id = firstId; id < firstId + count; id++) {
            rows.add(loan(id));
        }
        return rows;
    }

    static Row row(List<String> cells) {
        return Row.of(HEADER.stream().collect(Collectors.toMap(column -> column, column -> cell(cells, column))));
    }

    static String cell(List<String> cells, String column) {
        return cells.get(HEADER.indexOf(column));
    }

    private List<String> loan(int id) {
        double strain = random.nextGaussian() + stress;
        double age = within(21, 78, 21 + StrictMath.exp(2.85 + 0.55 * random.nextGaussian() - 0.08 * strain));
        double bureau = within(420, 850, 700 - 42 * strain + 36 * random.nextGaussian());
        double income = StrictMath.exp(10.7 + 0.006 * age - 0.1 * strain + 0.42 * random.nextGaussian());
        double amount = within(1000, 50_000, income * StrictMath.exp(-1.65 + 0.55 * random.nextGaussian()));
        int term = 12 * (int) within(1, 5, 2.3 + amount / 12_000 + random.nextGaussian());
        double debt = within(0.01, 0.75, 0.27 + 0.05 * strain + 0.1 * random.nextGaussian());
        double utilization = 1.05 * Logistic.probability(-0.5 + 0.7 * strain + random.nextGaussian());
        int late = poisson(StrictMath.exp(-1.2 + 0.75 * strain));
        int inquiries = poisson(StrictMath.exp(0.3 * strain));
        double employed = (age - 19) * random.nextDouble() * random.nextDouble();
        Choice housing = pick(HOUSING);
        Choice purpose = pick(PURPOSES);
        boolean thinFile = random.nextDouble() < (age < 30 ? 0.14 : 0.04);
        boolean employerUnknown = random.nextDouble() < 0.05;

        double logOdds = -4.15
                + (thinFile ? 1.0 : (700 - bureau) / 95)
                - 0.55 * StrictMath.log(income / 55_000)
                + amount / 40_000
                + 0.012 * (term - 36)
                + 4 * Math.max(0, debt - 0.25)
                + 1.1 * utilization * utilization
                + (utilization > 0.6 && debt > 0.3 ? 0.7 : 0)
                + (income < 45_000 && term > 36 ? 0.9 : 0)
                + 0.35 * Math.min(late, 4)
                + 0.16 * inquiries
                + (employerUnknown ? 0.9 : 0.6 * StrictMath.exp(-employed / 2.5))
                + housing.logOdds()
                + purpose.logOdds();
        return List.of(
                String.format(Locale.ROOT, "L%06d", id),
                thinFile ? "" : decimal(bureau, 0),
                decimal(income, -2),
                decimal(amount, -2),
                decimal(term, 0),
                decimal(debt, 2),
                decimal(utilization, 2),
                decimal(late, 0),
                decimal(inquiries, 0),
                employerUnknown ? "" : decimal(employed, 1),
                housing.label(),
                purpose.label(),
                ageGroup(age),
                random.nextDouble() < Logistic.probability(logOdds) ? "Bad" : "Good");
    }

    private static String ageGroup(double age) {
        if (age < 30) {
            return "under 30";
        }
        return age < 55 ? "30 to 54" : "55 and over";
    }

    private Choice pick(List<Choice> choices) {
        double left = random.nextDouble();
        for (Choice choice : choices) {
            left -= choice.share();
            if (left < 0) {
                return choice;
            }
        }
        return choices.get(0);
    }

    private int poisson(double mean) {
        int events = 0;
        for (double product = random.nextDouble(); product > StrictMath.exp(-mean); product *= random.nextDouble()) {
            events++;
        }
        return events;
    }

    private static double within(double low, double high, double value) {
        return Math.min(high, Math.max(low, value));
    }

    private static String decimal(double value, int decimals) {
        return BigDecimal.valueOf(Math.round(value * StrictMath.pow(10, decimals)), decimals)
                .toPlainString();
    }

    private record Choice(String label, double share, double logOdds) {}
}
