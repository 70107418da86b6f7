package dev.compileml4j.formats.pmml;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.dmg.pmml.DataType;
import org.dmg.pmml.scorecard.Attribute;
import org.dmg.pmml.scorecard.Characteristic;
import org.dmg.pmml.scorecard.ComplexPartialScore;
import org.dmg.pmml.scorecard.Scorecard;

/** A Scorecard: its initial score, plus for each characteristic the points of the first attribute that matches. */
record ScorecardReader(Scorecard scorecard, ModelContext context) {
    /** @param reasons takes each characteristic with its table of attributes, if the file's reasons are wanted */
    ModelSum read(ScorecardReasons reasons) {
        if (ModelContext.isClassifier(scorecard)) {
            throw Markup.unsupported(scorecard, "functionName", scorecard.getMiningFunction());
        }
        List<Characteristic> characteristics = Markup.required(
                        scorecard, scorecard.getCharacteristics(), "Characteristics")
                .getCharacteristics();
        List<ModelSum> parts = new ArrayList<>();
        parts.add(ModelSum.of(Markup.number(scorecard, scorecard.getInitialScore(), "initialScore")));
        List<Calculation> partialScores = new ArrayList<>();
        PredicateReader predicates = new PredicateReader(context.fields());
        for (Characteristic characteristic : characteristics) {
            List<Attribute> attributes = characteristic.getAttributes();
            if (attributes.isEmpty()) {
                throw Markup.corrupt(characteristic, "has no Attribute");
            }
            List<Calculation> conditions =
                    attributes.stream().map(predicates::of).toList();
            List<Calculation> points = attributes.stream().map(this::points).toList();
            partialScores.add(inputs -> {
                int at = inputs.firstTrue(conditions);
                return at == conditions.size()
                        ? Datum.missing()
                        : points.get(at).of(inputs);
            });
            attributeTable(conditions).ifPresent(table -> reasons.add(characteristic, table));
        }
        OptionalLong microScale = OwnExtensions.microScale(scorecard);
        (microScale.isPresent() ? wholePairs(partialScores) : partialScores)
                .forEach(partialScore -> parts.add(context.term(partialScore)));
        return ModelSum.total(parts).times(scorecard, 1.0 / (double) microScale.orElse(1));
    }

    /**
     * Adds up the characteristics over the same inputs. An export writes a pair as two halves, and an artifact rounds
     * each leaf, so only their sum comes back unchanged.
     */
    private List<Calculation> wholePairs(List<Calculation> partialScores) {
        Map<Set<InputField>, List<Calculation>> byFields = new LinkedHashMap<>();
        try {
            for (Calculation partialScore : partialScores) {
                byFields.computeIfAbsent(
                                context.tabulator().tabulate(partialScore).fields(), unused -> new ArrayList<>())
                        .add(partialScore);
            }
        } catch (Halt.NoTable e) {
            return partialScores;
        }
        return byFields.values().stream().map(ScorecardReader::sum).toList();
    }

    private static Calculation sum(List<Calculation> partialScores) {
        return inputs -> {
            double sum = 0;
            for (Calculation partialScore : partialScores) {
                sum += partialScore.of(inputs).number();
            }
            return new Datum.Known(sum);
        };
    }

    private Calculation points(Attribute attribute) {
        ComplexPartialScore complex = attribute.getComplexPartialScore();
        if (complex != null) {
            return new ExpressionReader(context.fields())
                    .read(Markup.required(complex, complex.getExpression(), "expression"), DataType.DOUBLE)
                    .number(complex);
        }
        Datum points = new Datum.Known(Markup.number(attribute, attribute.getPartialScore(), "partialScore"));
        return inputs -> points;
    }

    /** Which attribute each record matches, by its position; NaN for none. Empty if no table can say. */
    private Optional<CaseTable> attributeTable(List<Calculation> conditions) {
        try {
            return Optional.of(context.tabulator().tabulate(inputs -> {
                int at = inputs.firstTrue(conditions);
                return at == conditions.size() ? Datum.missing() : new Datum.Known(at);
            }));
        } catch (Halt.NoTable e) {
            return Optional.empty();
        }
    }
}
