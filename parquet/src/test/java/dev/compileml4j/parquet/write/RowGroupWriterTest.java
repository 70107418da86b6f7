package dev.compileml4j.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.data.write.OutputFile;
import dev.compileml4j.parquet.column.StoredType;
import dev.compileml4j.parquet.column.StoredValues;
import dev.compileml4j.parquet.read.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reader is held to other writers' files, so it can judge this one's. */
class RowGroupWriterTest {
    /** Each row claims so much memory that a row group ends after some hundreds. */
    private static final long ROW_BYTES = 50_000;

    @TempDir
    Path folder;

    @Test
    void anyRunsAndNullsComeBackAndTheBytesDoNotDependOnTheBlocks() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            int rows = random.nextInt(2000);
            long kinds = 1L << random.nextInt(random.nextBoolean() ? 9 : 63);
            int longestRun = 1 << random.nextInt(8);
            double gaps = random.nextInt(4) / 3.0;
            List<Long> values = new ArrayList<>();
            while (values.size() < rows) {
                Long value = random.nextDouble() < gaps ? null : random.nextLong(-kinds, kinds);
                for (int left = 1 + random.nextInt(longestRun); left > 0; left--) {
                    values.add(value);
                }
            }
            Path whole = write(values, Integer.MAX_VALUE, "whole.parquet");
            List<String> texts =
                    values.stream().map(value -> Objects.toString(value, "")).toList();
            assertThat(Cells.column(whole, "number")).isEqualTo(texts);
            assertThat(Cells.column(whole, "text")).isEqualTo(texts);
            assertThat(Files.mismatch(whole, write(values, 1 + random.nextInt(99), "pieces.parquet")))
                    .isEqualTo(-1);
        }
    }

    private Path write(List<Long> values, int blockRows, String name) {
        ColumnBuffer numbers = ColumnBuffer.of("number", StoredType.INTEGER);
        ColumnBuffer texts = ColumnBuffer.of("text", StoredType.TEXT);
        RowGroupWriter writer = new RowGroupWriter(List.of(numbers, texts));
        try (OutputFile out = OutputFile.createParquet(folder.resolve(name), List.of())) {
            writer.begin(out);
            for (int first = 0; first < values.size(); first += blockRows) {
                List<Long> block = values.subList(first, first + Math.min(blockRows, values.size() - first));
                StoredValues spelt = DecisionValues.texts(block.size(), row -> Objects.toString(block.get(row), null));
                long[] words = block.stream()
                        .mapToLong(value -> value == null ? 0 : value)
                        .toArray();
                StoredValues counted = new StoredValues(words, spelt.nulls());
                long[] bytes = new long[block.size()];
                Arrays.fill(bytes, ROW_BYTES);
                writer.add(
                        List.of((from, to) -> numbers.add(counted, from, to), (from, to) -> texts.add(spelt, from, to)),
                        bytes,
                        out);
            }
            writer.end(out);
            out.commit();
        }
        return folder.resolve(name);
    }
}
