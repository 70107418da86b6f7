package dev.compileml4j.governance.stats;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.governance.BrokenColumn;
import dev.compileml4j.governance.BrokenColumn.Symptom;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.Features;
import dev.compileml4j.scoring.scan.FeedCounts.Example;
import dev.compileml4j.scoring.scan.FeedCounts.Oddity;
import dev.compileml4j.scoring.scan.OddColumn;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.scoring.scan.ScoredTable;
import dev.compileml4j.scoring.scan.Tally;
import dev.compileml4j.scoring.scan.Work;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a pass found of a table, in words fit for evidence that is handed on: a broken feed is described and not
 * refused, and no label is named that the artifact may be withholding.
 *
 * @param notes every warning, those of the broken columns included
 */
public record Feed(Tally tally, List<Problem> notes, List<BrokenColumn> broken) {
    private static final Sentence BROKEN = Sentence.of(". The feed looks broken");
    private static final Sentence ALL_RARE =
            Sentence.of("; none is named, since none is known to have " + Column.FEWEST_ROWS_OF_A_LABEL + " rows");

    /** The unmatched cells of a category whose rare labels were pooled. */
    private record Pooled(int column, CommonLabels labels) {
        void add(ScoredBlock block, int input) {
            for (int row = 0; row < block.size(); row++) {
                if (block.reading(row, input) == Reading.UNSEEN) {
                    labels.add(block.records().text(block.recordRow(row), column), block.line(row));
                }
            }
        }
    }

    /** Runs the pass, as {@link ScoredTable#forEach} does. */
    public static Feed read(ScoredTable table, Features features, Work work, Consumer<ScoredBlock> inOrder) {
        Map<Integer, Pooled> pooled = pooledInputs(features, table.header());
        Tally tally = table.forEach(work, block -> {
            pooled.forEach((input, cells) -> cells.add(block, input));
            inOrder.accept(block);
        });
        List<Problem> notes = new ArrayList<>(tally.tableNotes());
        List<BrokenColumn> broken = new ArrayList<>();
        for (OddColumn odd : tally.oddColumns()) {
            Pooled cells = odd.oddity() == Oddity.UNSEEN ? pooled.get(odd.input()) : null;
            List<Example> examples =
                    cells == null ? odd.examples() : cells.labels().examples();
            Problem note = cells != null && examples.isEmpty() ? odd.account().then(ALL_RARE) : odd.warning(examples);
            if (odd.broken()) {
                note = note.then(BROKEN);
                broken.add(new BrokenColumn(
                        table.header().table(),
                        features.inputs().get(odd.input()).column(),
                        symptom(odd.oddity()),
                        odd.count(),
                        odd.total(),
                        odd.inTraining(),
                        examples.stream().map(Example::cell).toList(),
                        note));
            }
            notes.add(note);
        }
        return new Feed(tally, List.copyOf(notes), List.copyOf(broken));
    }

    /** A table of features has codes in place of the column, and they give nothing away. */
    private static Map<Integer, Pooled> pooledInputs(Features features, Header header) {
        Map<Integer, Pooled> pooled = new HashMap<>();
        for (int index = 0; index < features.inputs().size(); index++) {
            int input = index;
            if (features.inputs().get(input) instanceof Input.Category category && category.pooled()) {
                header.find(category.column())
                        .ifPresent(column -> pooled.put(input, new Pooled(column, new CommonLabels())));
            }
        }
        return pooled;
    }

    private static Symptom symptom(Oddity oddity) {
        return switch (oddity) {
            case MISSING -> Symptom.MISSING;
            case UNSEEN -> Symptom.UNSEEN;
            case OUT_OF_RANGE -> Symptom.OUT_OF_RANGE;
            case ZERO_PERCENT, FRACTION -> Symptom.FRACTION;
        };
    }
}
