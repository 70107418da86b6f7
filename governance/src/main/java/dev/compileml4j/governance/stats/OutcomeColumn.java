package dev.compileml4j.governance.stats;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.read.Header;
import dev.compileml4j.data.read.Outcomes;
import dev.compileml4j.data.read.Records;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads outcomes a row at a time by the rules of {@link Outcomes}, keeping only each spelling that it has met. */
public final class OutcomeColumn {
    /** What a row says. */
    public enum Outcome {
        GOOD,
        BAD,
        UNKNOWN
    }

    private final Header header;
    private final int column;
    private final Optional<String> badValue;
    private final Outcomes spellings;
    private final Map<String, Outcome> known = new HashMap<>();
    private final Map<String, Long> rowsByStray = new HashMap<>();

    /** A row for each spelling that was taken for one of the two outcomes. */
    private final Map<String, Records> accepted = new LinkedHashMap<>();

    private @Nullable Records lastBlock;
    private long rows;
    private long unknown;
    private long bad;

    OutcomeColumn(Header header, int column, Optional<String> badValue) {
        this.header = header;
        this.column = column;
        this.badValue = badValue;
        this.spellings = new Outcomes(header, column, badValue);
    }

    /** For a pass that sets bad rows aside. Call it for each row, in the table's order, before {@link #read}. */
    @SuppressWarnings("ReferenceEquality") // Blocks are told apart by identity.
    void refuseIfStray(Records records, int row) {
        if (records != lastBlock) {
            lastBlock = records;
            acceptCommonest(records);
        }
        String text = records.text(row, column);
        if (!records.isMissing(row, column) && !accepted.containsKey(text)) {
            rowsByStray.merge(text, 1L, Long::sum);
            throw records.badCell(
                    row,
                    column,
                    EvidenceCode.STRAY_OUTCOME,
                    Sentence.of("is neither the good nor the bad outcome. Correct the cell, or leave it empty if the"
                            + " outcome is not known"));
        }
    }

    /** The commonest spellings come first, so that a stray one in an early row cannot take the place of an outcome. */
    private void acceptCommonest(Records records) {
        Map<String, List<Integer>> rowsBySpelling = IntStream.range(0, records.size())
                .filter(row -> records.isWhole(row) && !records.isMissing(row, column))
                .boxed()
                .collect(Collectors.groupingBy(
                        row -> records.text(row, column), LinkedHashMap::new, Collectors.toList()));
        rowsBySpelling.keySet().removeAll(accepted.keySet());
        rowsBySpelling.values().stream()
                .sorted(Comparator.comparingInt(same -> -same.size()))
                .map(same -> records.slice(same.get(0), same.get(0) + 1))
                .forEachOrdered(this::acceptIfItFits);
    }

    private void acceptIfItFits(Records candidate) {
        Outcomes trial = new Outcomes(header, column, badValue);
        accepted.values().forEach(example -> trial.add(example, 0));
        try {
            trial.add(candidate, 0);
            trial.badValue();
            accepted.put(candidate.text(0, column), candidate);
        } catch (TableException misfit) {
            // If even the commonest value has no meaning, the fault is the column's and not a row's.
            if (accepted.isEmpty()) {
                throw misfit;
            }
        }
    }

    /** Call it once for each row, in the table's order. */
    public Outcome read(ScoredBlock block, int row) {
        Records records = block.records();
        int recordRow = block.recordRow(row);
        rows++;
        if (records.isMissing(recordRow, column)) {
            unknown++;
            return Outcome.UNKNOWN;
        }
        Outcome outcome = known.computeIfAbsent(records.text(recordRow, column), text -> {
            spellings.add(records, recordRow);
            double[] flags = spellings.flags();
            return flags[flags.length - 1] == 1 ? Outcome.BAD : Outcome.GOOD;
        });
        bad += outcome == Outcome.BAD ? 1 : 0;
        return outcome;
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
                .sorted()
                .toList();
        if (!doubtful.isEmpty()) {
            throw new TableException(problem(
                    EvidenceCode.UNCLEAR_OUTCOMES,
                    Sentence.of("holds " + Records.quote(doubtful) + " beside "
                                    + Records.quote(List.copyOf(accepted.keySet()))
                                    + ", too often to be set aside as a slip. Give it one good and one bad value, and"
                                    + " check ")
                            .then(Setting.BAD_VALUE)));
        }
        if (unknown < rows && bad == 0) {
            return Optional.of(problem(
                    EvidenceCode.NO_BAD_OUTCOME,
                    Sentence.of("has no bad outcome. Check ")
                            .then(Setting.OUTCOME_COLUMN)
                            .then(" and ")
                            .then(Setting.BAD_VALUE)));
        }
        return unknown == 0
                ? Optional.empty()
                : Optional.of(problem(
                        EvidenceCode.EMPTY_OUTCOMES,
                        Sentence.of("is empty in " + unknown + " of " + rows
                                + " rows, which are left out of the figures that need an outcome")));
    }

    private Problem problem(EvidenceCode code, Sentence predicate) {
        String name = header.name(column);
        return Problem.of(
                        code,
                        Sentence.of("the outcome column " + Records.quote(name) + " ")
                                .then(predicate))
                .inFile(header.table())
                .inColumn(name);
    }
}
