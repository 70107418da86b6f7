package dev.compileml4j.formats.binding;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.Sentence;
import dev.compileml4j.data.Setting;
import dev.compileml4j.data.TableSource.EmptyRows;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.formats.source.ModelCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds back rows with nothing in any cell until it is clear what they are. Between records, such a row is one of
 * nothing but gaps, for which the source library gives a prediction too. After the last, it is a spreadsheet's leftover.
 */
final class EmptyRecords {
    private @Nullable Records firstHeld;
    private long held;
    private long released;
    private long firstReleasedLine;

    void hold(Records block, int row) {
        if (held++ == 0) {
            firstHeld = block.slice(row, row + 1);
        }
    }

    /** Passes on each row held, as a record that stands for them all and its own position in the table. */
    void release(ObjLongConsumer<Records> action) {
        Records record = firstHeld;
        if (record != null) {
            LongStream.range(0, held).forEach(later -> action.accept(record, record.index(0) + later));
            firstReleasedLine = released == 0 ? record.line(0) : firstReleasedLine;
            released += held;
            held = 0;
            firstHeld = null;
        }
    }

    /** What became of the empty rows, once the table has ended. */
    List<Problem> notes(String table) {
        List<Problem> notes = new ArrayList<>();
        if (released > 0) {
            Sentence predicted = Sentence.of("predicted for " + rows(released, firstReleasedLine)
                            + ", as the source library would. The other commands skip such rows: ")
                    .then(Setting.EMPTY_ROWS, EmptyRows.SKIP)
                    .then(" or keep makes them all agree");
            notes.add(ModelCode.EMPTY_RECORDS.of(predicted).inFile(table));
        }
        if (firstHeld != null) {
            Sentence skipped = Sentence.of("skipped " + rows(held, firstHeld.line(0))
                            + " to the end. If such a row is a record whose values are all missing, pass ")
                    .then(Setting.EMPTY_ROWS, EmptyRows.KEEP);
            notes.add(ModelCode.EMPTY_RECORDS.of(skipped).inFile(table));
        }
        return notes;
    }

    private static String rows(long count, long line) {
        return count + (count == 1 ? " row" : " rows") + " with nothing in any cell, from line " + line;
    }
}
