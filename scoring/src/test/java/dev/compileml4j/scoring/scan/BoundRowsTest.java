package dev.compileml4j.scoring.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.data.block.BadRowException;
import dev.compileml4j.data.block.Records;
import dev.compileml4j.data.read.TableReader;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.access.Artifacts;
import dev.compileml4j.runtime.contract.Input;
import dev.compileml4j.runtime.contract.NumberForm;
import dev.compileml4j.runtime.contract.NumberRange;
import dev.compileml4j.runtime.contract.Reading;
import dev.compileml4j.runtime.spec.MissingPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BoundRowsTest {
    /** The first cell of each column is the usual one. */
    private static final List<List<String>> CELLS = List.of(
            List.of("51", "20", "20", "-9", "", "NA", "0.5", "-0", "1e2", "inf", "?", "1,2"),
            List.of("0", "1"),
            List.of("Own", "rent", "", "boat"),
            List.of("10", "0", "30", "31", "-1", "", "x"));

    @ParameterizedTest
    @EnumSource(MissingPolicy.class)
    void aBlockBoundByColumnsIsItsRowsBoundOneByOne(MissingPolicy policy, @TempDir Path folder) throws IOException {
        Input region = new Input.Numeric(
                "region",
                4,
                OptionalInt.empty(),
                List.of(),
                NumberForm.PLAIN,
                Optional.of(new NumberRange(0, 30)),
                Optional.empty());
        Decider decider = Lender.decider(policy, List.of("Own", "Rent"), region);
        TableSource source = TableSource.of(Files.writeString(folder.resolve("book.csv"), book()));

        Map<Long, String> byColumns = new TreeMap<>();
        try (ScoredTable table = ScoredTable.open(decider, source, 2)) {
            table.onRejection((records, row, fault) -> byColumns.put(records.index(row), fault.getMessage()));
            table.forEach(ScanDepth.PARSE, block -> {
                for (int row = 0; row < block.size(); row++) {
                    byColumns.put(block.index(row), describe(block, row));
                }
            });
        }
        assertThat(byColumns).hasSize(20_000).isEqualTo(oneByOne(decider, source));
        assertThat(String.join("\n", byColumns.values()))
                .contains("OUT_OF_RANGE", "is not a number", "beside a 1", "ragged row");
    }

    private static String book() {
        Random random = new Random(5);
        StringBuilder book = new StringBuilder("debt,debt_missing,home,region\n");
        for (int row = 0; row < 20_000; row++) {
            // Every other stretch is ordinary, so that what a reused block remembers would show.
            boolean ordinary = row / 1_500 % 2 == 0;
            List<String> cells = CELLS.stream()
                    .map(choices -> choices.get(ordinary || random.nextBoolean() ? 0 : random.nextInt(choices.size())))
                    .toList();
            book.append(String.join(",", cells)).append('\n');
        }
        return book.toString();
    }

    private static String describe(ScoredBlock block, int row) {
        return IntStream.range(0, Lender.FEATURES.size())
                        .mapToObj(feature -> block.feature(row, feature))
                        .toList() + " "
                + IntStream.range(0, 3)
                        .mapToObj(input -> block.reading(row, input))
                        .toList();
    }

    private static Map<Long, String> oneByOne(Decider decider, TableSource source) {
        Map<Long, String> rows = new TreeMap<>();
        try (TableReader table = TableReader.open(source)) {
            Binding binding = new Binding(Artifacts.content(decider.artifact()).features(), table.header(), false);
            for (Records block = table.next(); block != null; block = table.next()) {
                for (int row = 0; row < block.size(); row++) {
                    double[] features = new double[Lender.FEATURES.size()];
                    Reading[] readings = new Reading[3];
                    try {
                        binding.read(block, row, features, readings, 0);
                        rows.put(block.index(row), Arrays.toString(features) + " " + Arrays.toString(readings));
                    } catch (BadRowException e) {
                        rows.put(block.index(row), e.getMessage());
                    }
                }
            }
        }
        return rows;
    }
}
