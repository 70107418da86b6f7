package dev.compileml4j.stats.read;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells each row's outcome as it is read, for a pass that keeps nothing for each row. So the bad value must be clear from
 * the first row on; {@link OutcomeSample} can wait until the last. Not thread-safe.
 */
public final class OutcomeReader {
    private final int column;
    private final OutcomeValues values;
    private final Map<String, RowOutcome> bySpelling = new HashMap<>();
    private long rows;
    private long unknown;
    private long bad;

    /** The values that {@link #refuseIfStray} lets through. It runs ahead of {@link #read}, and sees more rows. */
    private OutcomeValues accepted;

    private final Set<String> acceptedSpellings = new LinkedHashSet<>();
    private final Map<String, Long> rowsByStray = new TreeMap<>();
    private @Nullable Records lastBlock;

    public OutcomeReader(Header header, int column, Optional<String> badValue) {
        this.column = column;
        this.values = new OutcomeValues(header, column, badValue);
        this.accepted = values.copy();
    }

    /**
     * Call it once for each row, in the table's order.
     *
     * @throws TableException at a third value, or if it is not clear which value is the bad one
     */
    public RowOutcome read(Records block, int row) {
        rows++;
        if (block.isMissing(row, column)) {
            unknown++;
            return RowOutcome.UNKNOWN;
        }
        RowOutcome outcome = bySpelling.computeIfAbsent(
                block.text(row, column),
                text -> values.add(block, row) == values.badIndex() ? RowOutcome.BAD : RowOutcome.GOOD);
        bad += outcome == RowOutcome.BAD ? 1 : 0;
        return outcome;
    }

    /** For a pass that sets bad rows aside. Call it for each row, in the table's order, before {@link #read}. */
    @SuppressWarnings("ReferenceEquality") // Blocks are told apart by identity.
    public void refuseIfStray(Records block, int row) {
        if (block != lastBlock) {
            lastBlock = block;
            acceptCommonest(block);
        }
        String text = block.text(row, column);
        if (!block.isMissing(row, column) && !acceptedSpellings.contains(text)) {
            rowsByStray.merge(text, 1L, Long::sum);
            throw block.badCell(
                    row,
                    column,
                    OutcomeCode.STRAY_OUTCOME,
                    Sentence.of("is neither the good nor the bad outcome. Correct the cell, or leave it empty if the"
                            + " outcome is not known"));
        }
    }

    /** The commonest spellings come first, so that a stray one in an early row cannot take the place of an outcome. */
    private void acceptCommonest(Records block) {
        Map<String, List<Integer>> rowsBySpelling = IntStream.range(0, block.size())
                .filter(row -> block.isWhole(row) && !block.isMissing(row, column))
                .boxed()
                .collect(
                        Collectors.groupingBy(row -> block.text(row, column), LinkedHashMap::new, Collectors.toList()));
        rowsBySpelling.keySet().removeAll(acceptedSpellings);
        rowsBySpelling.values().stream()
                .sorted(Comparator.comparingInt(same -> -same.size()))
                .forEachOrdered(same -> acceptIfItFits(block, same.get(0)));
    }

    private void acceptIfItFits(Records block, int row) {
        OutcomeValues widened = accepted.copy();
        try {
            widened.add(block, row);
            widened.badValue();
            accepted = widened;
            acceptedSpellings.add(block.text(row, column));
        } catch (TableException misfit) {
            // If even the commonest value has no meaning, the fault is the column's and not a row's.
            if (acceptedSpellings.isEmpty()) {
                throw misfit;
            }
        }
    }

    /**
     * Ends the pass, and returns what the user should know of it.
     *
     * @throws TableException if a value that was set aside is commoner than one of the outcomes, and so may be one
     */
    public Optional<Problem> finish() {
        long rarer = Math.min(bad, rows - unknown - bad);
        List<String> doubtful = rowsByStray.entrySet().stream()
                .filter(stray -> stray.getValue() > rarer)
                .map(Map.Entry::getKey)
                .toList();
        if (!doubtful.isEmpty()) {
            String fault =
                    "holds " + Records.quote(doubtful) + " beside " + Records.quote(List.copyOf(acceptedSpellings))
                            + ", too often to be set aside as a slip. Give it one good and one bad value, and check ";
            throw new TableException(values.problem(
                    OutcomeCode.UNCLEAR_OUTCOMES, Sentence.of(fault).then(Setting.BAD_VALUE)));
        }
        if (unknown < rows && bad == 0) {
            return Optional.of(values.problem(
                    OutcomeCode.NO_BAD_OUTCOME,
                    Sentence.of("has no bad outcome. Check ")
                            .then(Setting.OUTCOME_COLUMN)
                            .then(" and ")
                            .then(Setting.BAD_VALUE)));
        }
        return unknown == 0
                ? Optional.empty()
                : Optional.of(values.problem(
                        OutcomeCode.EMPTY_OUTCOMES,
                        Sentence.of("is empty in " + unknown + " of " + rows
                                + " rows, which are left out of the figures that need an outcome")));
    }
}
