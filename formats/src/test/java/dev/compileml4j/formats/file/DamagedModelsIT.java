package dev.compileml4j.formats.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.compileml4j.formats.direct.DirectObstacle;
import dev.compileml4j.formats.direct.SourceRoutes;
import dev.compileml4j.formats.source.SourceModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Randomly damaged model files. */
@Timeout(300)
class DamagedModelsIT {
    /** For a longer search, pass -Dmutations=5000. */
    private static final int MUTATIONS = Integer.getInteger("mutations", 200);

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final List<String> ODD_NUMBERS = List.of(
            "0", "1", "-1", "-2", "7", "0.5", "2147483647", "-2147483648", "99999999999999999999", "1e999", "NaN", "");

    @TempDir
    Path folder;

    /** Damage can leave another valid model, so the promise is a usable model or a refusal, and nothing else. */
    @ParameterizedTest
    @MethodSource("dev.compileml4j.formats.file.DamagedModelsTest#models")
    void aMutatedFileIsReadOrRefusedButNeverCrashes(String name) throws IOException {
        String whole = Files.readString(ModelCase.named(name).file(), ISO_8859_1);
        List<MatchResult> numbers = NUMBER.matcher(whole).results().toList();
        Random random = new Random(name.hashCode());
        int refused = 0;
        for (int mutation = 0; mutation < MUTATIONS; mutation++) {
            byte[] damaged = mutate(whole, numbers, random).getBytes(ISO_8859_1);
            Optional<SourceModel> read = DamagedModelsTest.readOrRefuse(folder, damaged);
            assertThatCode(() -> read.ifPresent(DamagedModelsIT::use))
                    .as("%s, mutation %d", name, mutation)
                    .doesNotThrowAnyException();
            refused += read.isEmpty() ? 1 : 0;
        }
        assertThat(refused).isGreaterThan(MUTATIONS / 10);
    }

    private static void use(SourceModel model) {
        double[] row = new double[model.features().size()];
        for (double value : new double[] {Double.NaN, 0, 1, -1e30, 1e30}) {
            Arrays.fill(row, value);
            assertThat(Double.isInfinite(model.link().apply(model.margin(row)))).isFalse();
        }
        try {
            SourceRoutes routes = new SourceRoutes(model, feature -> false);
            assertThat(routes.leastMargin()).isLessThanOrEqualTo(routes.greatestMargin());
        } catch (DirectObstacle obstacle) {
            assertThat(obstacle.clause()).isNotBlank();
        }
    }

    private static String mutate(String whole, List<MatchResult> numbers, Random random) {
        StringBuilder text = new StringBuilder(whole);
        int at = random.nextInt(whole.length());
        int to = Math.min(whole.length(), at + 1 + random.nextInt(30));
        switch (random.nextInt(numbers.isEmpty() ? 4 : 6)) {
            case 0 -> text.setCharAt(at, (char) random.nextInt(256));
            case 1 -> text.setCharAt(at, (char) (whole.charAt(at) ^ (1 << random.nextInt(8))));
            case 2 -> text.delete(at, to);
            case 3 -> text.insert(at, whole, at, to);
            default -> {
                MatchResult number = numbers.get(random.nextInt(numbers.size()));
                text.replace(number.start(), number.end(), ODD_NUMBERS.get(random.nextInt(ODD_NUMBERS.size())));
            }
        }
        return text.toString();
    }
}
