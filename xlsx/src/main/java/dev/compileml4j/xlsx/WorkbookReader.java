package dev.compileml4j.xlsx;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.read.FormatReader;
import dev.compileml4j.data.read.TableFormat;
import java.io.IOException;

/** Reads the table on one sheet of an {@code .xlsx} file. */
public final class WorkbookReader implements FormatReader {
    @Override
    public TableFormat format() {
        return TableFormat.XLSX;
    }

    @Override
    public BlockSource open(TableSource source) throws IOException {
        return SheetBlocks.open(source);
    }
}
