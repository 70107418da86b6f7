package dev.compileml4j.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.compileml4j.data.TableSource;
import dev.compileml4j.runtime.Decider;
import dev.compileml4j.runtime.Row;
import dev.compileml4j.runtime.json.JsonField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A direct import equals its source on records that are nothing like the table that it was compiled with. */
class DirectPropertyTest {
    private static final int MODELS = Integer.getInteger("direct.models", 15);
    private static final int RECORDS = 400;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"LIGHTGBM, 2", "XGBOOST, 2", "LIGHTGBM, 4", "XGBOOST, 4"})
    void everyRecordGetsTheSourcesScore(RandomSource.Library library, int width) throws IOException {
        for (int seed = 0; seed < MODELS; seed++) {
            RandomSource source = new RandomSource(library, width, new Random(seed));
            boolean plainTable = seed % 3 > 0;
            Stream<String> table = Stream.concat(
                            Stream.of(RandomSource.COLUMNS),
                            Stream.generate(plainTable ? source::plainRecord : source::awkwardRecord)
                                    .limit(40))
                    .map(cells -> String.join(",", cells));
            Compilation compiled = ArtifactCompiler.compile(
                    TableSource.of(Files.write(folder.resolve("rows.csv"), table.toList())),
                    CompileOptions.builder()
                            .model(Files.writeString(folder.resolve("model"), source.file()))
                            .mode(width > 2 ? CompileMode.DIRECT : CompileMode.AUTO)
                            .modelReading(source.reading())
                            .threads(1)
                            .build());
            JsonField metadata = SampleTable.metadata(compiled);
            assertThat(metadata.get("mode").text()).isEqualTo("direct");
            assertThat(width > 2 || compiled.artifact().exactAttribution()).isTrue();
            double bound = metadata.get("quantization").get("error_bound").number();
            assertThat(bound).isEqualTo((source.trees() + 1) / 2e6);
            JsonField map = metadata.get("latent_map");
            Decider decider = Decider.of(compiled.artifact());
            for (int record = 0; record < RECORDS; record++) {
                List<String> cells = source.awkwardRecord();
                Map<String, String> row = new HashMap<>();
                RandomSource.COLUMNS.forEach(column -> row.put(column, cells.get(row.size())));
                double latent = map.get("intercept").number() + map.get("slope").number() * source.margin(cells);
                assertThat(decider.score(Row.of(row)).rawMicro() / 1e6)
                        .as("seed %d, record %s", seed, cells)
                        .isCloseTo(latent, within(bound + 1e-12));
            }
        }
    }
}
