package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.dmg.pmml.Model;

/** A regression's sum of coefficients times terms, and what its link makes of that sum. */
final class LinearPredictor {
    /** The links other than the logit, by their names in PMML, each as the probability that a sum gives. */
    private static final Map<String, DoubleUnaryOperator> PROBABILITIES = Map.of(
            "probit", sum -> NormalDistribution.of(0, 1).cumulativeProbability(sum),
            "cloglog", sum -> -StrictMath.expm1(-StrictMath.exp(sum)),
            "loglog", sum -> StrictMath.exp(-StrictMath.exp(-sum)),
            "cauchit", sum -> 0.5 + StrictMath.atan(sum) / Math.PI);

    private final Model model;
    private final ModelContext context;
    private final List<Calculation> terms = new ArrayList<>();
    private final List<ModelSum> earlierModels = new ArrayList<>();
    private long earlierTerms;
    private double intercept;

    LinearPredictor(Model model, ModelContext context) {
        this.model = model;
        this.context = context;
    }

    void addConstant(double constant) {
        intercept += constant;
    }

    /** Adds a coefficient times a product. If a factor is missing, there is no prediction. */
    void add(double coefficient, List<Calculation> factors) {
        if (factors.isEmpty()) {
            addConstant(coefficient);
            return;
        }
        ModelLimit.TREES.check(terms.size() + 1L);
        terms.add(inputs -> {
            double product = coefficient;
            for (Calculation factor : factors) {
                product *= factor.of(inputs).number();
            }
            return new Datum.Known(product);
        });
    }

    void add(ModelSum earlierModel) {
        earlierTerms += earlierModel.terms().size();
        ModelLimit.TREES.check(earlierTerms);
        earlierModels.add(earlierModel);
    }

    static Calculation power(Calculation base, double exponent) {
        return exponent == 1
                ? base
                : inputs -> {
                    Datum given = base.of(inputs);
                    return given.isMissing() ? given : new Datum.Known(StrictMath.pow(given.number(), exponent));
                };
    }

    static boolean givesProbability(String link) {
        return link.equals("logit") || PROBABILITIES.containsKey(link);
    }

    ModelSum sum() {
        List<ModelSum> parts = new ArrayList<>(List.of(ModelSum.of(intercept)));
        parts.addAll(earlierModels);
        terms.forEach(term -> parts.add(context.term(term)));
        return ModelSum.total(parts);
    }

    /**
     * The probability of the positive class.
     *
     * @param link one that {@link #givesProbability}
     * @param ofPositive whether the link gives that class's probability, and not the other's
     */
    ModelSum probability(String link, boolean ofPositive) {
        DoubleUnaryOperator probability = PROBABILITIES.get(link);
        if (probability == null) {
            return sum().times(model, ofPositive ? 1 : -1).through(Link.LOGIT);
        }
        if (!earlierModels.isEmpty()) {
            throw Markup.unsupported(model, "passes an earlier model through the " + link + " link");
        }
        Calculation whole = inputs -> {
            double sum = intercept;
            for (Calculation term : terms) {
                sum += term.of(inputs).number();
            }
            double modelled = Double.isNaN(sum) ? sum : probability.applyAsDouble(sum);
            return new Datum.Known(ofPositive ? modelled : 1 - modelled);
        };
        return ModelSum.of(new ModelSum.FormulaTerm(whole, "its terms add up through the " + link + " link"));
    }
}
