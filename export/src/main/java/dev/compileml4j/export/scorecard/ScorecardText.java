package dev.compileml4j.export.scorecard;

import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardGrid;
import dev.compileml4j.model.card.CardLine;
import dev.compileml4j.model.card.CardScale;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.model.card.LineEvidence;
import dev.compileml4j.model.card.TableEvidence;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.Points;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** A scorecard's sentences and tables as plain text, so that every medium shows a committee the same card. */
public final class ScorecardText {
    private static final String NONE = "–";
    private static final int PERCENT = 100;

    private final Scorecard scorecard;
    private final Card card;
    private final CardScale scale;
    private final Function<BigDecimal, String> numeral;

    /**
     * One table or grid. Its first column is text, and the others are figures.
     *
     * @param detail what follows the title; may be empty
     */
    public record Sheet(String title, String detail, List<String> headings, List<List<String>> rows) {}

    /** The function writes a number, with all its decimals. */
    public ScorecardText(Scorecard scorecard, Function<BigDecimal, String> numeral) {
        this.scorecard = scorecard;
        this.card = scorecard.card();
        this.scale = scorecard.scale();
        this.numeral = numeral;
    }

    /** How the entries add up, and on what scale. */
    public String rule() {
        String sum =
                ", plus one line of each table" + (card.grids().isEmpty() ? "" : ", plus one cell of each grid") + ". ";
        if (scale.lender().isEmpty()) {
            return "A record's raw_micro is the base of " + whole(card.baseMicro()) + " micro ("
                    + rounded(card.baseMicro()) + " points)" + sum
                    + "Higher is riskier. One point of the score is " + whole(scale.microPerPoint())
                    + " micro; the points shown are rounded, and the micro are exact.";
        }
        Points points = scale.lender().get();
        return "A record's points are the base of " + numeral.apply(scale.basePoints(card)) + sum
                + (scale.decimals() == 0 ? "The sum is" : "The sum is rounded to a whole number, a half downwards, and")
                + " held between " + whole(points.of(scorecard.topOfScale())) + " and " + whole(points.of(0))
                + ". Higher is safer. " + (points.pdOnScale() ? "The" : "When the card was built, the")
                + " odds of good to bad " + (points.pdOnScale() ? "are " : "were ")
                + ShortestDouble.brief(points.odds()) + " to 1 at "
                + whole(points.base()) + " points, and " + (points.pdOnScale() ? "double" : "doubled") + " every "
                + ShortestDouble.brief(points.pdo()) + " points."
                + (points.pdOnScale() ? "" : " The PDs have been refitted since.");
    }

    /** What a reader needs to know of the lines and the columns that this card has. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        notes.add("Entries are measured from the " + (card.centred() ? "average" : "baseline") + " row"
                + (card.tables().stream().anyMatch(Characteristic::hasFixedPoints)
                        ? ", except in a table whose points were set by hand."
                        : "."));
        if (!card.grids().isEmpty()) {
            notes.add(
                    card.centred()
                            ? "A table includes what its pairs add on average, and a grid holds the rest."
                            : "A grid can outweigh its two tables, so read them together.");
        }
        notes.add(
                "A value that is listed goes to its own line, not to the range that holds it. Labels match whatever their"
                        + " padding and letter case. A record that fits no line of some table is refused.");
        if (card.tables().stream()
                .flatMap(table -> table.lines().stream())
                .flatMap(line -> line.bin().range().stream())
                .anyMatch(Bin.Range::isWrittenAsFloats)) {
            notes.add(
                    "The model compares numbers as 4-byte floats, so round a number of over seven digits to one first."
                            + " The card's CSV has bounds that need no rounding.");
        }
        if (evidence().anyMatch(TableEvidence::hasOutcomes)) {
            notes.add("WoE is the weight of evidence, higher for safer, and IV is the information value. They take one"
                    + " characteristic alone, while the points allow for the others.");
        }
        if (evidence().anyMatch(table -> table.withheld().isPresent())) {
            notes.add("A bad rate is withheld where it could give away a person's outcome, alone or by subtraction.");
        }
        return notes;
    }

    private Stream<TableEvidence> evidence() {
        return card.tables().stream().flatMap(table -> table.evidence().stream());
    }

    public Sheet table(Characteristic table) {
        Optional<TableEvidence> evidence = table.evidence();
        boolean byHand =
                table.lines().stream().anyMatch(line -> !line.setByHand().isEmpty());
        List<String> headings = new ArrayList<>(List.of(table.column()));
        evidence.ifPresent(counts -> headings.addAll(
                counts.hasOutcomes() ? List.of("Rows", "Share", "Bad rate", "WoE", "IV") : List.of("Rows", "Share")));
        headings.addAll(scale.lender().isPresent() ? List.of("Points") : List.of("raw_micro", "Points"));
        if (byHand) {
            headings.add("Set by hand");
        }
        List<List<String>> rows = new ArrayList<>();
        for (CardLine line : table.lines()) {
            List<String> row = new ArrayList<>(List.of(line.describe()));
            evidence.ifPresent(
                    counts -> row.addAll(figures(counts, counts.lines().get(rows.size()))));
            row.add(entry(line.rawMicro()));
            if (scale.lender().isEmpty()) {
                row.add(rounded(line.rawMicro()));
            }
            if (byHand) {
                row.add(line.setByHand());
            }
            rows.add(row);
        }
        evidence.flatMap(TableEvidence::withheld).ifPresent(pool -> {
            List<String> row = new ArrayList<>(List.of("(withheld lines together)"));
            row.addAll(figures(evidence.get(), pool));
            row.addAll(Collections.nCopies(headings.size() - row.size(), ""));
            rows.add(row);
        });
        OptionalDouble value = evidence.map(TableEvidence::informationValue).orElse(OptionalDouble.empty());
        return new Sheet(table.label(), value.isPresent() ? "IV " + fixed(value, 3) : "", headings, rows);
    }

    private List<String> figures(TableEvidence table, LineEvidence line) {
        List<String> figures = new ArrayList<>(List.of(whole(line.rows()), percent(line.share())));
        if (table.hasOutcomes()) {
            String unknown = table.isWithheld(line) ? "withheld" : NONE;
            figures.add(line.badRate().isPresent() ? percent(line.badRate().getAsDouble()) : unknown);
            figures.add(fixed(table.weightOfEvidence(line), 3));
            figures.add(fixed(table.informationValue(line), 3));
        }
        return figures;
    }

    public Sheet grid(CardGrid grid) {
        Characteristic down = card.table(grid.rows());
        Characteristic across = card.table(grid.columns());
        List<String> headings = new ArrayList<>(List.of(down.column() + " ↓ " + across.column() + " →"));
        grid.columns().bins().forEach(bin -> headings.add(bin.describe()));
        List<List<String>> rows = new ArrayList<>();
        for (Bin bin : grid.rows().bins()) {
            List<String> row = new ArrayList<>(List.of(bin.describe()));
            for (int column = 0; column < grid.columns().size(); column++) {
                String counted = grid.evidence().isPresent()
                        ? " (" + whole(grid.evidence().get().rows()[rows.size()][column]) + ")"
                        : "";
                row.add(entry(grid.rawMicro()[rows.size()][column]) + counted);
            }
            rows.add(row);
        }
        String unit = scale.lender().isPresent() ? "points" : "micro";
        return new Sheet(
                down.label() + " × " + across.label(),
                unit + (grid.evidence().isPresent() ? ", with the rows in brackets" : ""),
                headings,
                rows);
    }

    /** Exact: in the lender's points, or else in micro units. */
    private String entry(long rawMicro) {
        return scale.lender().isPresent() ? numeral.apply(scale.points(rawMicro)) : whole(rawMicro);
    }

    private String rounded(long rawMicro) {
        return numeral.apply(scale.points(rawMicro).setScale(1, RoundingMode.HALF_UP));
    }

    private String whole(long value) {
        return numeral.apply(BigDecimal.valueOf(value));
    }

    private String percent(double share) {
        return fixed(OptionalDouble.of(PERCENT * share), 1) + "%";
    }

    private String fixed(OptionalDouble value, int decimals) {
        return value.isPresent()
                ? numeral.apply(new BigDecimal(value.getAsDouble()).setScale(decimals, RoundingMode.HALF_UP))
                : NONE;
    }
}
