package dev.compileml4j.compiler;

import dev.compileml4j.compiler.ProfiledBin.Kind;
import dev.compileml4j.compiler.profile.CoarseLine;
import dev.compileml4j.compiler.profile.Tally;
import dev.compileml4j.model.card.Bin;
import dev.compileml4j.model.card.LineEvidence;
import dev.compileml4j.model.card.TableEvidence;
import dev.compileml4j.model.design.ColumnDesign;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Gives one column's coarse lines their words and their figures. */
final class ProfileLines {
    private static final int LABELS_IN_WORDS = 6;

    private final Column column;
    private final ColumnDesign design;
    private final List<CoarseLine> lines;
    private final Tally all;

    ProfileLines(Column column, ColumnDesign design, List<CoarseLine> lines, Tally all) {
        this.column = column;
        this.design = design;
        this.all = all;
        // The modeller's own bins stay even if they are empty.
        this.lines = lines.stream()
                .filter(line -> line.tally().rows() > 0
                        || (design.hasOwnBins()
                                && (line instanceof CoarseLine.Span || line instanceof CoarseLine.LabelSet)))
                .toList();
    }

    List<ProfiledBin> bins() {
        List<Tally> rated =
                new ArrayList<>(lines.stream().map(CoarseLine::tally).toList());
        Tally hidden = Tally.sum(rated.stream().filter(Tally::isFew).toList());
        Tally largest = Collections.max(rated, Comparator.comparingDouble(Tally::cases));
        if (!largest.isFew()) {
            rated.set(rated.indexOf(largest), largest.plus(hidden));
        }
        TableEvidence table =
                new TableEvidence(rated.stream().map(this::evidence).toList(), Optional.empty());
        return IntStream.range(0, lines.size())
                .mapToObj(line -> bin(
                        lines.get(line),
                        outcomes(rated.get(line), table, table.lines().get(line))))
                .toList();
    }

    /**
     * A line with no bad rows gains half of one, with good ones in the table's proportion; likewise the other way round.
     * So its weight of evidence is finite and has the right sign, and no other line's changes.
     */
    private LineEvidence evidence(Tally line) {
        if (line.isFew()) {
            return new LineEvidence(line.rows(), share(line), OptionalDouble.empty());
        }
        double usual = all.outcomes().badRate();
        double rate = line.outcomes().boundedBadRate();
        double added = rate == 0 ? 0.5 / usual : rate == 1 ? 0.5 / (1 - usual) : 0;
        double grown = 1 + added / line.cases();
        return new LineEvidence(
                line.rows(), share(line) * grown, OptionalDouble.of((rate + usual * (grown - 1)) / grown));
    }

    private double share(Tally line) {
        return line.outcomes().weight() / all.outcomes().weight();
    }

    private static Optional<ProfiledBin.Outcomes> outcomes(Tally rated, TableEvidence table, LineEvidence line) {
        return rated.isFew()
                ? Optional.empty()
                : Optional.of(new ProfiledBin.Outcomes(
                        rated.rows(),
                        rated.outcomes().boundedBadRate(),
                        table.weightOfEvidence(line).orElseThrow(),
                        table.informationValue(line).orElseThrow()));
    }

    private ProfiledBin bin(CoarseLine line, Optional<ProfiledBin.Outcomes> outcomes) {
        long rows = line.tally().rows();
        double share = share(line.tally());
        OptionalDouble noCode = OptionalDouble.empty();
        if (line instanceof CoarseLine.Span span) {
            Optional<ProfiledBin.Range> range = Optional.of(new ProfiledBin.Range(span.above(), span.upTo()));
            return new ProfiledBin(Kind.RANGE, words(span), range, List.of(), 0, noCode, rows, share, outcomes);
        }
        if (line instanceof CoarseLine.LabelSet set) {
            return new ProfiledBin(
                    Kind.LABELS,
                    words(set),
                    Optional.empty(),
                    set.labels(),
                    set.rareLabels(),
                    noCode,
                    rows,
                    share,
                    outcomes);
        }
        if (line instanceof CoarseLine.Code code) {
            return new ProfiledBin(
                    Kind.SPECIAL,
                    words(code),
                    Optional.empty(),
                    List.of(),
                    0,
                    OptionalDouble.of(code.value()),
                    rows,
                    share,
                    outcomes);
        }
        return new ProfiledBin(Kind.MISSING, "missing", Optional.empty(), List.of(), 0, noCode, rows, share, outcomes);
    }

    /** As the scorecard says it. */
    private String words(CoarseLine.Span span) {
        Bin.Range range = new Bin.Range(
                span.above(), span.upTo(), ((Column.Numbers) column).form().unit());
        return new Bin(Bin.MatchRule.NUMBER, Optional.of(range), List.of(), List.of(), false, false).describe();
    }

    private String words(CoarseLine.Code code) {
        String name = design.specialNames().get(code.value());
        return "exactly " + ShortestDouble.brief(code.value()) + (name == null ? "" : " (" + name + ")");
    }

    private String words(CoarseLine.LabelSet set) {
        List<String> parts = new ArrayList<>();
        set.labels().stream()
                .limit(LABELS_IN_WORDS)
                .forEach(label ->
                        parts.add(column instanceof Column.Labels ? JsonWriter.compact(Json.of(label)) : label));
        if (set.labels().size() > LABELS_IN_WORDS) {
            parts.add(set.labels().size() - LABELS_IN_WORDS + " more");
        }
        if (set.rareLabels() > 0) {
            parts.add(set.rareLabels() + (set.rareLabels() == 1 ? " rare label" : " rare labels"));
        }
        return String.join(", ", parts);
    }
}
