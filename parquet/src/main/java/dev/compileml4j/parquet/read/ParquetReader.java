package dev.compileml4j.parquet.read;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BlockSource;
import dev.compileml4j.data.read.FormatReader;
import dev.compileml4j.data.read.TableFormat;
import java.io.IOException;

/** The service by which a table's reader finds this module. */
public final class ParquetReader implements FormatReader {
    @Override
    public TableFormat format() {
        return TableFormat.PARQUET;
    }

    @Override
    public BlockSource open(TableSource source) throws IOException {
        return ParquetBlocks.open(source);
    }
}
