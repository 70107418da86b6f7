package dev.compileml4j.data.text;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.block.TableCode;
import dev.compileml4j.data.block.TextCells;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lines that were not read as records, gathered for the note that lists them. */
final class SkippedLines {
    private static final int LINES_SHOWN = 5;

    private final List<String> shown = new ArrayList<>();
    private long count;
    private long lastLine;

    void add(TextCells rows, int row) {
        lastLine = rows.line(row);
        if (count++ < LINES_SHOWN) {
            List<String> filled =
                    rows.texts(row).stream().filter(cell -> !cell.isEmpty()).toList();
            shown.add("line " + lastLine + " " + Records.quote(String.join(" ", filled)));
        }
    }

    /** Empty if there are none. */
    Optional<Problem> note(TableCode code, String where) {
        String more = count > LINES_SHOWN ? " and " + (count - LINES_SHOWN) + " more, up to line " + lastLine : "";
        String lines = count + (count == 1 ? " line " : " lines ") + where + ": " + String.join(", ", shown) + more;
        return count == 0 ? Optional.empty() : Optional.of(Problem.of(code, "left out " + lines));
    }
}
