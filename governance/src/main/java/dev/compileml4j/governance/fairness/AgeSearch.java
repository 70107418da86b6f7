package dev.compileml4j.governance.fairness;

import dev.compileml4j.governance.change.LineExamples;
import dev.compileml4j.model.card.Card;
import dev.compileml4j.model.card.CardGrid;
import dev.compileml4j.model.card.Characteristic;
import dev.compileml4j.runtime.Artifact;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.runtime.json.JsonWriter;
import dev.compileml4j.runtime.json.ShortestDouble;
import dev.compileml4j.runtime.spec.ArtifactContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the two records on which an older age costs most. Each of age's grids has another column across it, so all can
 * be at their worst at once, and the search is exact.
 */
final class AgeSearch {
    private final Decider decider;
    private final ArtifactContent content;
    private final Card card;
    private final int position;
    private final Characteristic table;
    private final List<CardGrid> grids;

    /** For each column, a cell on each line that a record can reach. */
    private final List<SortedMap<Integer, String>> examples;

    AgeSearch(Artifact artifact, Card card, int position) {
        this.decider = Decider.of(artifact);
        this.content = Artifacts.content(artifact);
        this.card = card;
        this.position = position;
        this.table = card.tables().get(position);
        this.grids = card.gridsOf(position);
        this.examples = card.tables().stream()
                .map(each -> LineExamples.of(content.features(), each))
                .toList();
    }

    /** Empty if none of these ages from 62 up is ever riskier than a younger one. The first age on a line stands for it. */
    Optional<AgeFinding.Breach> worstBreach(List<Double> ages) {
        Map<Integer, Double> younger = new TreeMap<>();
        Map<Integer, Double> older = new TreeMap<>();
        for (double age : ages) {
            int line = table.lineOf(age);
            if (line < table.ranges()) {
                (age < AgeProof.ELDER_AGE ? younger : older).putIfAbsent(line, age);
            }
        }
        long worstMicro = 0;
        double youngerAge = 0;
        double olderAge = 0;
        for (Map.Entry<Integer, Double> from : younger.entrySet()) {
            for (Map.Entry<Integer, Double> to : older.entrySet()) {
                long micro = largestRiseMicro(from.getKey(), to.getKey());
                if (micro > worstMicro) {
                    worstMicro = micro;
                    youngerAge = from.getValue();
                    olderAge = to.getValue();
                }
            }
        }
        return worstMicro == 0 ? Optional.empty() : Optional.of(breach(youngerAge, olderAge, worstMicro));
    }

    private long largestRiseMicro(int from, int to) {
        long micro = table.lines().get(to).rawMicro() - table.lines().get(from).rawMicro();
        for (CardGrid grid : grids) {
            micro += riseMicro(grid, from, to, worstLine(grid, from, to));
        }
        return micro;
    }

    private int worstLine(CardGrid grid, int from, int to) {
        return Collections.max(
                examples.get(grid.columns().table()).keySet(),
                Comparator.comparingLong(across -> riseMicro(grid, from, to, across)));
    }

    private static long riseMicro(CardGrid grid, int from, int to, int across) {
        List<Integer> rows = grid.rows().binOfLine();
        int column = grid.columns().binOfLine().get(across);
        return grid.rawMicro()[rows.get(to)][column] - grid.rawMicro()[rows.get(from)][column];
    }

    private AgeFinding.Breach breach(double younger, double older, long expectedMicro) {
        List<String> cells = new ArrayList<>(
                IntStream.range(0, examples.size()).mapToObj(this::typical).toList());
        Set<Integer> fixed = new HashSet<>(Set.of(position));
        for (CardGrid grid : grids) {
            int across = grid.columns().table();
            cells.set(across, examples.get(across).get(worstLine(grid, table.lineOf(younger), table.lineOf(older))));
            fixed.add(across);
        }
        // The clamp can hide a difference, so the other columns bring the pair onto the scale if they can.
        for (int column = 0; column < cells.size() && isClamped(cells, younger, older); column++) {
            if (!fixed.contains(column)) {
                centre(cells, column, older);
            }
        }
        AgeFinding.Breach breach = new AgeFinding.Breach(applicant(cells, younger), applicant(cells, older));
        if (breach.rawMicro() != expectedMicro) {
            throw new IllegalStateException("the tables say that age costs " + expectedMicro
                    + " micro, but the runtime says " + breach.rawMicro());
        }
        return breach;
    }

    private boolean isClamped(List<String> cells, double younger, double older) {
        return applicant(cells, younger).score().latentMicro()
                == applicant(cells, older).score().latentMicro();
    }

    private void centre(List<String> cells, int column, double age) {
        Comparator<String> byDistance = Comparator.comparingLong(cell -> {
            cells.set(column, cell);
            return Math.abs(
                    applicant(cells, age).score().rawMicro() - content.model().microScale() / 2);
        });
        cells.set(column, Collections.min(examples.get(column).values(), byDistance));
    }

    /** The baseline, or else a value on its line. */
    private String typical(int column) {
        Characteristic other = card.tables().get(column);
        double baseline = content.features().baseline().get(other.input().feature());
        SortedMap<Integer, String> cells = examples.get(column);
        return other.input() instanceof Input.Numeric
                ? ShortestDouble.brief(baseline)
                : cells.getOrDefault(
                        other.lineOf(baseline), cells.values().iterator().next());
    }

    private AgeFinding.Applicant applicant(List<String> cells, double age) {
        Map<String, Json> record = new LinkedHashMap<>();
        for (int column = 0; column < cells.size(); column++) {
            Input input = card.tables().get(column).input();
            record.put(
                    input.column(), value(input, column == position ? ShortestDouble.brief(age) : cells.get(column)));
        }
        // These escapes let the text stand between a shell's single quotes, and keep it from steering a terminal.
        String json = Pattern.compile("['\\p{Cc}]")
                .matcher(JsonWriter.compact(new Json.Obj(record)))
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
        return new AgeFinding.Applicant(age, json, decider.score(Row.fromJson(json)));
    }

    private static Json value(Input input, String cell) {
        if (cell.isEmpty()) {
            return Json.NULL;
        }
        if (input instanceof Input.TextCategory || cell.endsWith("inf")) {
            return Json.of(cell);
        }
        return cell.matches("-?\\d{1,15}") ? Json.of(Long.parseLong(cell)) : Json.of(Double.parseDouble(cell));
    }
}
