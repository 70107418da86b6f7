package dev.compileml4j.scoring.output;

import dev.compileml4j.data.Setting;
import dev.compileml4j.data.block.Header;
import dev.compileml4j.data.write.CsvBuffer;
import dev.compileml4j.runtime.json.Json;
import dev.compileml4j.scoring.scan.ScoredBlock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A column of the table that is copied, as text, beside each result.
 *
 * @param guarded whether text that a spreadsheet would run as a formula gets an apostrophe in CSV
 */
public record KeptColumn(String name, int column, boolean guarded) {
    public static List<KeptColumn> of(Header header, List<String> names, boolean guarded) {
        return names.stream()
                .map(name -> header.require(name, Setting.KEEP))
                .distinct()
                .map(column -> new KeptColumn(header.name(column), column, guarded))
                .toList();
    }

    static Json cells(List<KeptColumn> kept, ScoredBlock block, int row) {
        Map<String, Json> cells = new LinkedHashMap<>();
        kept.forEach(column -> cells.put(column.name(), Json.of(column.text(block, row))));
        return new Json.Obj(cells);
    }

    String text(ScoredBlock block, int row) {
        return block.records().text(block.recordRow(row), column);
    }

    void addTo(CsvBuffer csv, ScoredBlock block, int row) {
        if (guarded) {
            csv.text(text(block, row));
        } else {
            csv.verbatim(text(block, row));
        }
    }
}
