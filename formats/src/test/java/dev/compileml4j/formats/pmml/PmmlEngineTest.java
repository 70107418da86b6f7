package dev.compileml4j.formats.pmml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random models give what JPMML-Evaluator gives, and no prediction where it gives none. */
class PmmlEngineTest {
    /** For a longer search, pass -Dmodels=2000. */
    private static final int MODELS = Integer.getInteger("models", 60);

    private static final int ROWS = 60;

    @TempDir
    Path folder;

    @Test
    void scorecards() throws Exception {
        agree(RandomPmml::scorecard);
    }

    @Test
    void trees() throws Exception {
        agree(RandomPmml::tree);
    }

    @Test
    void regressions() throws Exception {
        agree(RandomPmml::regression);
    }

    @Test
    void generalRegressions() throws Exception {
        agree(RandomPmml::generalRegression);
    }

    private void agree(Function<RandomPmml, PmmlText> kind) throws Exception {
        int predicted = 0;
        for (int seed = 0; seed < MODELS; seed++) {
            RandomPmml random = new RandomPmml(seed * 7919L);
            PmmlText pmml = kind.apply(random);
            String csv = random.rows(ROWS);
            List<String> lines = csv.lines().toList();
            double[] ours = pmml.predict(folder, csv);
            double[] engines = pmml.evaluate(csv);
            assertThat(ours).hasSize(ROWS);
            for (int row = 0; row < ROWS; row++) {
                assertThat(ours[row])
                        .as("x,f,s,b = %s in %s", lines.get(row + 1), pmml.xml())
                        .isCloseTo(engines[row], within(1e-9));
                predicted += Double.isNaN(engines[row]) ? 0 : 1;
            }
        }
        assertThat(predicted).isBetween(MODELS * ROWS / 4, MODELS * ROWS - 1);
    }
}
