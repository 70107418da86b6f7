package dev.compileml4j.governance.report;

import dev.compileml4j.data.Problem;
import dev.compileml4j.data.TableException;
import dev.compileml4j.data.TableSource;
import dev.compileml4j.governance.stats.EvidenceCode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Lets a table from a pipe be read several times, through a temporary file that only its owner can read. */
final class TableCopy {
    private TableCopy() {}

    static <T> T rereading(TableSource table, Function<TableSource, T> work) {
        if (table.table().isPresent()) {
            return work.apply(table);
        }
        Path path = table.path();
        if (!table.isStandardInput() && (!Files.exists(path) || Files.isRegularFile(path) || Files.isDirectory(path))) {
            return work.apply(table);
        }
        try {
            Path copy = Files.createTempFile("compileml", ".table");
            copy.toFile().deleteOnExit();
            try {
                save(table, copy);
                return work.apply(table.withPath(copy));
            } finally {
                Files.delete(copy);
            }
        } catch (IOException e) {
            String fault = "a report reads its table several times, and no temporary copy could be made: "
                    + e.getMessage() + ". Save it to a file";
            throw new TableException(
                    Problem.of(EvidenceCode.NO_TEMPORARY_FILE, fault).inFile(table.toString()), e);
        }
    }

    private static void save(TableSource table, Path copy) throws IOException {
        try (OutputStream out = Files.newOutputStream(copy)) {
            if (table.isStandardInput()) {
                System.in.transferTo(out);
            } else {
                Files.copy(table.path(), out);
            }
        }
    }
}
