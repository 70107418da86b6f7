package dev.compileml4j.governance.validate;

import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Notation;
import dev.compileml4j.governance.scan.EvidenceScan;
import dev.compileml4j.model.provenance.UnusedColumn;
import dev.compileml4j.runtime.contract.LabelRule;
import dev.compileml4j.scoring.scan.ScoredBlock;
import dev.compileml4j.stats.sample.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A table's cells in the columns that the artifact was offered and does not use. The logistic benchmark gets them too,
 * since our own choice of columns must not handicap it.
 */
final class UnusedValues implements AutoCloseable {
    /** @param codes by label, for a category */
    private record FoundColumn(UnusedColumn column, int position, Notation notation, Map<String, Integer> codes) {}

    private final List<FoundColumn> found = new ArrayList<>();
    private final List<String> absent = new ArrayList<>();
    private final Map<String, Long> unreadable = new TreeMap<>();
    private final FeatureSpool values;

    /** Nothing is kept unless a logistic model will be fitted. */
    UnusedValues(EvidenceScan scan, boolean hasChampion) {
        Header header = scan.table().header();
        Optional<String> outcome = scan.options().outcomeColumn();
        boolean wanted = outcome.isPresent() && !hasChampion;
        for (UnusedColumn column : wanted ? scan.provenance().unusedColumns() : List.<UnusedColumn>of()) {
            OptionalInt position = header.find(column.name());
            if (position.isEmpty()) {
                absent.add(column.name());
            } else if (!position.equals(header.find(outcome.orElseThrow()))) {
                Notation notation = new Notation(column.unit(), Optional.empty());
                found.add(new FoundColumn(column, position.getAsInt(), notation, new HashMap<>()));
            }
        }
        values = new FeatureSpool(found.size());
    }

    void add(ScoredBlock block) {
        values.add(block.size(), (row, index) -> read(found.get(index), block.records(), block.recordRow(row)));
    }

    private double read(FoundColumn from, Records records, int row) {
        if (records.isMissing(row, from.position())) {
            return Double.NaN;
        }
        if (!from.column().isNumber()) {
            String key = LabelRule.STANDARD.key(records.text(row, from.position()));
            return from.codes().computeIfAbsent(key, first -> from.codes().size());
        }
        try {
            return Amounts.read(records, row, from.position(), from.notation());
        } catch (BadRowException notANumber) {
            // The artifact decides the row without this cell, so the row stays, and the benchmark sees a gap.
            unreadable.merge(from.column().name(), 1L, Long::sum);
            return Double.NaN;
        }
    }

    int count() {
        return found.size();
    }

    /** Notes the columns that the table lacks, and the cells that should have been numbers and were not. */
    void describeGaps(CheckResult.Builder evidence) {
        if (!absent.isEmpty()) {
            evidence.finding(
                    "The logistic model goes without %s, which the artifact was offered and this table lacks.",
                    Records.quote(absent));
        }
        unreadable.forEach((column, cells) -> evidence.finding(
                "The logistic model takes %s for missing in %,d of the rows, where it is no number.",
                Records.quote(column), cells));
    }

    /** For these rows, which ascend. */
    List<Column> columns(int[] rows) {
        double[][] selected = values.select(rows);
        return IntStream.range(0, found.size())
                .<Column>mapToObj(index -> found.get(index).column().isNumber()
                        ? new Column.Numbers(found.get(index).column().name(), selected[index])
                        : new Column.Codes(found.get(index).column().name(), selected[index]))
                .toList();
    }

    @Override
    public void close() {
        values.close();
    }
}
