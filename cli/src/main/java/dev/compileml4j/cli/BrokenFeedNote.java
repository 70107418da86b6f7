package dev.compileml4j.cli;

import dev.compileml4j.data.block.Records;
import dev.compileml4j.governance.BrokenColumn;
import java.util.List;

/** The last word of a command that describes a broken feed, so that it is not lost among the other warnings. */
final class BrokenFeedNote {
    private BrokenFeedNote() {}

    static void print(List<BrokenColumn> broken, Console console) {
        broken.stream().map(BrokenColumn::table).distinct().forEach(table -> {
            List<String> columns = broken.stream()
                    .filter(column -> column.table().equals(table))
                    .map(BrokenColumn::column)
                    .distinct()
                    .toList();
            console.warning("BROKEN FEED in " + table + ": " + Records.quote(columns)
                    + ". The result describes its rows as they are; score would refuse them");
        });
    }
}
