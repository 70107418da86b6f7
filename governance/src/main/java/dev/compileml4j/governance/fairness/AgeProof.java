package dev.compileml4j.governance.fairness;

import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.design.ProtectedBasis;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proves or refutes the age-62 rule: for every value of the other inputs, every age of 62 or over and every younger age,
 * the older applicant's raw score is no riskier. The best younger age may thus differ from one applicant to the next.
 */
public final class AgeProof {
    public static final int GREATEST_AGE = 120;

    static final int ELDER_AGE = 62;
    static final int USUAL_LEAST_AGE = 18;

    private final Artifact artifact;
    private final ArtifactContent content;
    private final String column;
    private final int leastAge;

    private AgeProof(Artifact artifact, String column, int leastAge) {
        this.artifact = artifact;
        this.content = Artifacts.content(artifact);
        this.column = column;
        this.leastAge = leastAge;
    }

    /** The input that is plainly the applicant's age, if there is exactly one. */
    public static Optional<String> plainColumn(Artifact artifact) {
        List<String> ages = artifact.inputNames().stream()
                .filter(ProtectedBasis::isPlainlyAge)
                .toList();
        return ages.size() == 1 ? Optional.of(ages.get(0)) : Optional.empty();
    }

    /** The inputs whose names suggest someone's age in any form, such as a band or a date of birth. */
    public static List<String> suggestedColumns(Artifact artifact) {
        return artifact.inputNames().stream()
                .filter(ProtectedBasis.AGE::isSuggestedBy)
                .toList();
    }

    static AgeFinding of(Artifact artifact, String column, int leastAge) {
        List<String> inputs = artifact.inputNames();
        OptionalInt input = Header.of("the artifact", inputs).find(column);
        return input.isPresent()
                ? new AgeProof(artifact, inputs.get(input.getAsInt()), leastAge).ofInput(input.getAsInt())
                : new AgeProof(artifact, column, leastAge).ofNoInput();
    }

    private AgeFinding ofNoInput() {
        List<String> suggested = suggestedColumns(artifact);
        if (!suggested.isEmpty()) {
            return notProved("it is not an input, but " + Records.quote(suggested) + " may bring age into the score");
        }
        return finding(
                AgeFinding.Standing.NOT_AN_INPUT,
                "The age-62 rule holds trivially, since " + Records.quote(column)
                        + " is not an input. This says nothing of inputs that are proxies of age.",
                List.of("Check that none of the inputs is age by another name: " + Records.quote(artifact.inputNames())
                        + "."),
                Optional.empty());
    }

    private AgeFinding ofInput(int position) {
        Input input = content.features().inputs().get(position);
        if (input instanceof Input.Category) {
            return notProved("it is a category, and the artifact does not say which ages each label holds");
        }
        Optional<Card> card = Card.atBaseline(content);
        if (card.isEmpty()) {
            return notProved(
                    content.model().exactAttribution()
                            ? "the model's grids are too large to tabulate"
                            : "the model has trees deeper than 2, and so no tables to prove it from");
        }
        Characteristic table = card.get().tables().get(position);
        if (!isInYears(table)) {
            return notProved("its values do not look like ages in years");
        }
        AgeSearch search = new AgeSearch(artifact, card.get(), position);
        List<Double> wholeAges = IntStream.rangeClosed(leastAge, GREATEST_AGE)
                .mapToObj(age -> (double) age)
                .toList();
        Optional<AgeFinding.Breach> whole = search.worstBreach(wholeAges);
        if (whole.isPresent()) {
            return finding(
                    AgeFinding.Standing.REFUTED,
                    "The age-62 rule is refuted for " + Records.quote(column) + ": " + describe(whole.get()),
                    notes(table),
                    whole);
        }
        Optional<AgeFinding.Breach> between = search.worstBreach(withFractions(wholeAges, table));
        String holds = "The age-62 rule holds for " + Records.quote(column);
        String summary = between.map(breach -> holds + " only if ages are whole years: " + describe(breach))
                .orElse(holds + ": whatever the other inputs hold, no age from 62 to " + GREATEST_AGE
                        + " is scored as riskier than any from " + leastAge + " to under 62.");
        return finding(
                between.isPresent() ? AgeFinding.Standing.HOLDS_FOR_WHOLE_YEARS : AgeFinding.Standing.HOLDS,
                summary + otherAges(),
                notes(table),
                between);
    }

    /** In days, in months or standardised, every true age would fall on one line, and the rule would seem to hold. */
    private boolean isInYears(Characteristic table) {
        Input input = table.input();
        if (content.features().baseline().get(input.feature()) > GREATEST_AGE) {
            return false;
        }
        return input.range()
                .map(seen -> seen.greatest() >= USUAL_LEAST_AGE && seen.least() <= GREATEST_AGE)
                .orElseGet(() -> table.ranges() == 1
                        || ranges(table)
                                .anyMatch(range -> range.upTo() >= USUAL_LEAST_AGE && range.upTo() <= GREATEST_AGE));
    }

    private static Stream<Bin.Range> ranges(Characteristic table) {
        return table.lines().stream().flatMap(line -> line.bin().range().stream());
    }

    /**
     * Adds ages from within each range, on each side of 62. A card's cuts have the rounding to float32 folded in, so they
     * compare with a number as it is written. Those that read well come first.
     */
    private List<Double> withFractions(List<Double> wholeAges, Characteristic table) {
        List<Double> ages = new ArrayList<>(wholeAges);
        List<Double> marks = Stream.concat(
                        ranges(table).map(Bin.Range::upTo),
                        Stream.of((double) leastAge, (double) ELDER_AGE, (double) GREATEST_AGE))
                .filter(mark -> mark >= leastAge && mark <= GREATEST_AGE)
                .toList();
        for (double power = 10; power <= 1e6; power *= 10) {
            for (double mark : marks) {
                ages.add((Math.floor(mark * power) + 1) / power);
            }
        }
        for (double mark : marks) {
            // One more than there are special codes, which may take the place of some.
            double age = mark;
            for (int step = 0; step <= table.input().specialValues().size(); step++) {
                age = Math.nextUp(age);
                ages.add(age);
            }
        }
        return ages.stream().filter(age -> age <= GREATEST_AGE).toList();
    }

    private String describe(AgeFinding.Breach breach) {
        BigDecimal points =
                BigDecimal.valueOf(breach.rawMicro()).divide(BigDecimal.valueOf(content.ratio()), new MathContext(4));
        return "at " + ShortestDouble.brief(breach.older().age()) + ", an applicant's raw score is "
                + points.stripTrailingZeros().toPlainString() + " points riskier than at "
                + ShortestDouble.brief(breach.younger().age()) + ", with all else the same.";
    }

    private String otherAges() {
        List<String> others = suggestedColumns(artifact).stream()
                .filter(other -> !other.equals(column))
                .toList();
        return others.isEmpty()
                ? ""
                : " The proof holds " + Records.quote(others)
                        + " fixed, and so does not stand if that changes with the applicant's age.";
    }

    private List<String> notes(Characteristic table) {
        List<String> notes = new ArrayList<>(
                List.of(
                        "Ages from " + leastAge + " to " + GREATEST_AGE
                                + " are covered, with every pair that age is in. Gaps and special codes are no ages, and are left out."));
        List<String> outside = table.lines().stream()
                .filter(line -> line.bin()
                        .range()
                        .filter(range -> range.upTo() < leastAge || range.above() >= GREATEST_AGE)
                        .isPresent())
                .map(CardLine::describe)
                .toList();
        if (!outside.isEmpty()) {
            notes.add("These bins hold no such age, and are left out too: " + String.join("; ", outside) + ".");
        }
        return notes;
    }

    private AgeFinding notProved(String cause) {
        String summary = "The age-62 rule is not proved for " + Records.quote(column) + ", since " + cause + ".";
        return finding(AgeFinding.Standing.NOT_PROVED, summary, List.of(), Optional.empty());
    }

    private AgeFinding finding(
            AgeFinding.Standing standing, String summary, List<String> notes, Optional<AgeFinding.Breach> breach) {
        return new AgeFinding(column, leastAge, standing, summary, List.copyOf(notes), breach);
    }
}
