package dev.compileml4j.compiler.fit;

import dev.compileml4j.compiler.input.CompileInputs;
import dev.compileml4j.compiler.table.TrainingTable;
import dev.compileml4j.model.design.Treatment;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.stats.binning.BinningRules;
import dev.compileml4j.stats.sample.Column;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The gaps of a model that was distilled from a column of predictions. Only the table shows what its teacher does with one. */
final class TeacherGaps {
    private static final int SAMPLED_ROWS = 256;
    private static final int MOST_GAP_ROWS = 64;

    /** A few rows' difference from the teacher is their gap's only if it is so many standard errors. */
    private static final double BEYOND_CHANCE = 2;

    private final TrainingTable table;
    private final FittedModel distilled;

    /** The rows with a gap, for each input whose gaps are left to the learner. */
    private final Map<Input, BitSet> gapRows = new LinkedHashMap<>();

    TeacherGaps(CompileInputs inputs, FittedModel distilled, BinningRules rules) {
        this.table = inputs.table();
        this.distilled = distilled;
        Map<String, Column> byName = table.columns().stream().collect(Collectors.toMap(Column::name, column -> column));
        for (Input input : distilled.features().inputs()) {
            if (!rules.rejectMissing() && inputs.design().column(input.column()).missing() == Treatment.Rule.LEARNED) {
                BitSet rows = new BitSet();
                IntStream.of(TeacherInput.gapRows(Objects.requireNonNull(byName.get(input.column()))))
                        .forEach(rows::set);
                gapRows.put(input, rows);
            }
        }
    }

    /** The columns that some tree uses, and that have no gap in the table. */
    List<String> required() {
        Set<String> used = UsedInputs.only(distilled).features().inputs().stream()
                .map(Input::column)
                .collect(Collectors.toSet());
        return gapRows.entrySet().stream()
                .filter(column -> column.getValue().isEmpty())
                .map(column -> column.getKey().column())
                .filter(used::contains)
                .toList();
    }

    /** A row with several gaps is shared among them in turn, so that its difference is not made up twice. */
    void addTo(RouteOffsets offsets) {
        DistilledScores scores = new DistilledScores(distilled, table);
        double[] teacher = table.teacher().orElseThrow();
        double[] weights = table.weights();
        double[] cases = table.cases();
        double[] added = new double[table.rows()];
        Function<IntStream, TeacherMatch> matched = rows -> {
            TeacherMatch match = new TeacherMatch();
            rows.forEach(row -> match.add(scores.logOdds(row) + added[row], teacher[row], weights[row]));
            return match;
        };
        double usualError = matched.apply(IntStream.of(DistilledScores.sample(table, SAMPLED_ROWS)))
                .typicalError();
        gapRows.forEach((input, rows) -> {
            if (Distillation.wasNotLearned(
                    input, rows.stream().mapToDouble(row -> cases[row]).sum())) {
                TeacherMatch match = matched.apply(rows.stream().limit(MOST_GAP_ROWS));
                if (match.size() > 0
                        && Math.abs(match.shortfall(0)) > BEYOND_CHANCE * usualError / Math.sqrt(match.size())) {
                    double offset = match.offset();
                    offsets.addToGap(input.column(), offset);
                    rows.stream().forEach(row -> added[row] += offset);
                }
            }
        });
    }
}
