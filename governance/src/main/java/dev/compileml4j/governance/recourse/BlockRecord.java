package dev.compileml4j.governance.recourse;

import dev.compileml4j.data.block.Amounts;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.number.Notation;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.List;
import java.util.Optional;

/** Turns a scanned row back into a record, whose values are as the table's own conventions read them. */
final class BlockRecord {
    private static final Notation PLAIN = new Notation("", Optional.empty());

    private BlockRecord() {}

    static Row of(ScoredBlock block, int row, List<Input> inputs) {
        Row.Builder record = Row.builder();
        Records cells = block.records();
        for (int at = 0; at < inputs.size(); at++) {
            Input input = inputs.get(at);
            if (input instanceof Input.Numeric) {
                record.number(input.column(), block.value(row, at));
                continue;
            }
            int column = cells.header().find(input.column()).orElseThrow();
            if (input instanceof Input.TextCategory) {
                record.category(input.column(), cells.text(block.recordRow(row), column));
            } else {
                record.number(input.column(), Amounts.read(cells, block.recordRow(row), column, PLAIN));
            }
        }
        return record.build();
    }
}
