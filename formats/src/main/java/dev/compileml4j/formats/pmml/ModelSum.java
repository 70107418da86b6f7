package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.source.Link;
import dev.compileml4j.formats.source.ModelBuilder;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.SourceFormula;
import dev.compileml4j.formats.source.SourceTree;
import java.util.List;
import org.dmg.pmml.PMMLObject;

/** One model's prediction: a link applied to a base plus weighted terms. */
record ModelSum(double base, List<WeightedTerm> terms, Link link) {
    /** A tree, or else a calculation and the reason why it is none. */
    sealed interface SumTerm {}

    record TreeTerm(SourceTree tree) implements SumTerm {}

    record FormulaTerm(Calculation calculation, String obstacle) implements SumTerm {}

    record WeightedTerm(SumTerm term, double weight) {}

    static ModelSum of(double constant) {
        return new ModelSum(constant, List.of(), Link.IDENTITY);
    }

    static ModelSum of(SumTerm term) {
        return new ModelSum(0, List.of(new WeightedTerm(term, 1)), Link.IDENTITY);
    }

    static ModelSum total(List<ModelSum> parts) {
        // Added in order: a stream's own sum corrects its rounding, and would give other bits.
        double base = parts.stream().mapToDouble(ModelSum::base).reduce(0, Double::sum);
        // A chain may use one model's output many times over.
        ModelLimit.TREES.check(
                parts.stream().mapToLong(part -> part.terms.size()).sum());
        return new ModelSum(
                base, parts.stream().flatMap(part -> part.terms.stream()).toList(), Link.IDENTITY);
    }

    /** @param owner the element that scales it, which is refused if it would scale a probability */
    ModelSum times(PMMLObject owner, double factor) {
        if (link != Link.IDENTITY) {
            throw Markup.unsupported(owner, "rescales a logistic probability, or combines it with others");
        }
        List<WeightedTerm> scaled = terms.stream()
                .map(each -> new WeightedTerm(each.term, each.weight * factor))
                .toList();
        return new ModelSum(base * factor, scaled, link);
    }

    ModelSum plus(double constant) {
        return new ModelSum(base + constant, terms, link);
    }

    ModelSum through(Link other) {
        return new ModelSum(base, terms, other);
    }

    void addTermsTo(ModelBuilder builder) {
        for (WeightedTerm each : terms) {
            if (each.term instanceof FormulaTerm formula) {
                builder.add(new SourceFormula(
                        formula.obstacle, row -> each.weight * formula.calculation.numberOf(InputValues.of(row))));
            } else {
                builder.add(((TreeTerm) each.term).tree, each.weight);
            }
        }
    }
}
